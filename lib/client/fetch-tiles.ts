import { BakeError, messageOf } from "../base/error.ts";
import type { TileCoord } from "../base/types.ts";
import type { BakeOptions } from "../def/types.ts";
import type { LevelInput } from "../level/input.ts";
import type { HeldTile, TileEvent } from "../stream/events.ts";
import type { StreamOptions } from "../stream/order.ts";
import { isRecord } from "../wire/json.ts";
import { malformed } from "../wire/messages.ts";
import { amendPacked, packRequest } from "../wire/packed.ts";
import { exchange, type Transport } from "./exchange.ts";

/** What to bake, and how to ask for it. */
export interface FetchTilesOptions extends StreamOptions, Transport {
  /** Settings that replace the host's. Limits can only be lowered. */
  def?: BakeOptions;
  /** How many times in all a broken stream is resumed. Default 4. */
  retries?: number;
}

const FIRST_WAIT_MS = 100;
const LONGEST_WAIT_MS = 5000;

/**
 * Has a server bake a level, and yields the events of `bakeRegion` as they arrive. Every tile is checked.
 *
 * It asks again where the host rations its work or the stream breaks, and the caller sees one stream with each tile
 * once. A refusal throws the server's `BakeError`; a stream that breaks more than `retries` times throws `network`.
 *
 * @param url The URL of the handler's `/bake`.
 *
 * @example
 * ```ts
 * import { applyEvent, createNavMesh, fetchTiles, findPath } from "@navkiln/navkiln/client";
 * import { createBakeHandler } from "@navkiln/navkiln/http";
 *
 * await using server = Deno.serve({ hostname: "127.0.0.1", port: 0 }, createBakeHandler());
 * const level = { meshes: [{ vertices: [0, 0, 0, 0, 0, 60, 60, 0, 0] }] };
 *
 * let navMesh = createNavMesh();
 * for await (const event of fetchTiles(`http://127.0.0.1:${server.addr.port}/bake`, level)) {
 *   navMesh = applyEvent(navMesh, event);
 * }
 * console.log(findPath(navMesh, [2, 0, 2], [40, 0, 5]).status); // "complete"
 * ```
 */
export async function* fetchTiles(
  url: string | URL,
  input: LevelInput,
  options: FetchTilesOptions = {},
): AsyncGenerator<TileEvent> {
  const { def, focus, signal, retries = 4 } = options;
  if (!Number.isInteger(retries) || retries < 0) {
    throw new BakeError("invalid", `retries is ${retries}; it must be an integer from 0`, { setting: "retries" });
  }
  signal?.throwIfAborted();
  const have = listed(options.have, ({ x, z, fingerprint }: HeldTile) => ({ x, z, fingerprint }));
  const region = listed(options.region, ({ x, z }: TileCoord) => ({ x, z }));
  let packed = packRequest({ level: input, def, region, have, focus });
  const progress: Progress = { seen: new Set(), held: new Map(), total: 0, remaining: undefined };

  for (let breaks = 0;;) {
    const stop = yield* follow(exchange(url, packed, options), progress, signal);
    if (stop === "finished") return;
    if (stop !== "rationed") {
      if (++breaks > retries) {
        const message = `Gave up after ${progress.seen.size} tiles and ${retries} retries: ${messageOf(stop.broken)}`;
        throw new BakeError("network", message, { cause: stop.broken });
      }
      await wait(Math.min(FIRST_WAIT_MS << Math.min(breaks - 1, 8), LONGEST_WAIT_MS), signal);
    }
    packed = amendPacked(packed, whatIsLeft(progress, have));
  }
}

/** What the answers so far have brought. */
interface Progress {
  /** The tiles that the caller was told of. */
  seen: Set<string>;
  /** Those of them that came with a fingerprint. */
  held: Map<string, HeldTile>;
  /** The first answer's total, which covers the whole region. */
  total: number;
  /** The tiles that the host last named as left over. */
  remaining: TileCoord[] | undefined;
}

/** Passes on the events of one answer that the caller has not seen, and says how the answer stopped. */
async function* follow(
  answer: ReturnType<typeof exchange>,
  progress: Progress,
  signal: AbortSignal | undefined,
): AsyncGenerator<TileEvent, "finished" | "rationed" | { broken: unknown }> {
  const { seen, held } = progress, before = seen.size, hadList = progress.remaining !== undefined;
  for await (const message of answer) {
    signal?.throwIfAborted();
    if (seen.size > 0 && seen.size === progress.total) return "finished";
    if ("failure" in message) {
      if (message.final) throw message.failure;
      return { broken: message.failure };
    }
    if ("end" in message) {
      if (message.error?.code === "network") return { broken: message.error };
      if (message.error) throw message.error;
      if (message.remaining.length === 0) {
        return progress.total === 0 ? "finished" : { broken: malformed("it lacks tiles") };
      }
      progress.remaining = message.remaining;
      // Only a request with no list of what is left can spend its ration on tiles that were seen.
      return seen.size > before || !hadList ? "rationed" : { broken: malformed("it brings no new tile") };
    }
    const { x, z } = message, key = keyOf(message);
    if (seen.has(key)) continue;
    seen.add(key);
    if ("fingerprint" in message) held.set(key, { x, z, fingerprint: message.fingerprint });
    yield { ...message, done: seen.size, total: progress.total ||= message.total };
    signal?.throwIfAborted();
  }
  return { broken: malformed("it has no end mark") };
}

/** The members that narrow the next request. With no list from the host, tiles that came go in `have`. */
function whatIsLeft({ seen, held, remaining }: Progress, have: unknown): Record<string, unknown> {
  const unseen = (tile: TileCoord): boolean => !seen.has(keyOf(tile));
  const given: HeldTile[] = Array.isArray(have) ? have : [];
  if (!remaining) {
    return held.size === 0 ? {} : { have: [...given.filter((tile) => !held.has(keyOf(tile))), ...held.values()] };
  }
  const region = remaining.filter(unseen), left = new Set(region.map(keyOf));
  return { region, have: given.filter((tile) => left.has(keyOf(tile))) };
}

/** An iterable as an array of only the members that `pick` takes. Anything else is left for the server to judge. */
function listed<Item>(value: unknown, pick: (item: Item) => Item): unknown {
  if (typeof value !== "object" || value === null || !(Symbol.iterator in value)) return value;
  return Array.from(value as Iterable<Item>, (item) => isRecord(item) ? pick(item) : item);
}

function keyOf(tile: TileCoord | undefined): string {
  return `${tile?.x},${tile?.z}`;
}

function wait(milliseconds: number, signal: AbortSignal | undefined): Promise<void> {
  return new Promise((resolve, reject) => {
    const settle = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", settle);
      if (signal?.aborted) reject(signal.reason);
      else resolve();
    };
    const timer = setTimeout(settle, milliseconds);
    signal?.addEventListener("abort", settle);
  });
}
