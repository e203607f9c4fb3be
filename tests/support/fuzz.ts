/**
 * Seeded mutation fuzzing for parsers.
 *
 *     await fuzz({ seeds: [bytes], mutate: mutateBytes, repair: resealChecksum, parse: decodeTile, check });
 *
 * `FUZZ_RUNS` sets the number of cases and `FUZZ_SEED` the campaign. `FUZZ_CASE` runs one case of it alone, and
 * `FUZZ_TRACE=1` prints each case's number before it runs, which finds the one that hangs.
 */

import { BakeError } from "../../lib/base/error.ts";
import { toHex } from "../../lib/base/hex.ts";
import { seededRandom } from "./random.ts";

type Random = () => number;

/** Makes one change to a copy of `input`. It may borrow parts of `donor`, which is another seed. */
export type Mutator<Input> = (input: Input, random: Random, donor: Input) => Input;

export interface Campaign<Input, Result> {
  /** Sound inputs to start from. */
  seeds: readonly Input[];
  mutate: Mutator<Input>;
  /** Mends checksums and lengths, so that a change gets past them. One case in ten goes without. */
  repair?: (input: Input) => Input;
  /** The parser. It may throw or reject with a BakeError, and with nothing else. */
  parse: (input: Input) => Result | Promise<Result>;
  /** Asserts that an accepted input's result is right. Here a BakeError fails the case too. */
  check?: (result: Result, input: Input) => unknown;
  /** The number of cases where `FUZZ_RUNS` is not set. Default 1000. */
  runs?: number;
}

/** Runs a campaign, and counts its outcomes. The seeds themselves must be accepted. */
export async function fuzz<Input, Result>(
  campaign: Campaign<Input, Result>,
): Promise<{ accepted: number; refused: number }> {
  for (const input of campaign.seeds) {
    const result = await campaign.parse(input);
    await campaign.check?.(result, input);
  }
  const seed = fromEnvironment("FUZZ_SEED") ?? 1, only = fromEnvironment("FUZZ_CASE");
  const end = only === undefined ? fromEnvironment("FUZZ_RUNS") ?? campaign.runs ?? 1000 : only + 1;
  const trace = fromEnvironment("FUZZ_TRACE"), counts = { accepted: 0, refused: 0 };
  for (let index = only ?? 0; index < end; index++) {
    if (trace) console.error(`case ${index}`);
    const input = makeCase(campaign, seed, index);
    try {
      counts[await runCase(campaign, input)]++;
    } catch (cause) {
      throw new Error(`FUZZ_SEED=${seed} FUZZ_CASE=${index} failed: ${cause}\nInput: ${describe(input)}`, { cause });
    }
  }
  return counts;
}

function fromEnvironment(name: string): number | undefined {
  const text = Deno.env.get(name);
  if (!text) return undefined;
  if (!/^\d+$/.test(text)) throw new Error(`${name} must be a whole number, not "${text}"`);
  return Number(text);
}

/** A case depends on the seed and its own index alone, so that it can be run again without those before it. */
function makeCase<Input, Result>(campaign: Campaign<Input, Result>, seed: number, index: number): Input {
  const random = seededRandom(seededRandom(seed)() * 0x1_0000_0000 ^ seededRandom(~index)() * 0x1_0000_0000);
  let input = pick(campaign.seeds, random);
  do input = campaign.mutate(input, random, pick(campaign.seeds, random)); while (random() < 0.4);
  return campaign.repair && random() < 0.9 ? campaign.repair(input) : input;
}

async function runCase<Input, Result>(campaign: Campaign<Input, Result>, input: Input) {
  let result: Result;
  try {
    result = await campaign.parse(input);
  } catch (error) {
    if (error instanceof BakeError) return "refused";
    throw error;
  }
  await campaign.check?.(result, input);
  return "accepted";
}

function describe(input: unknown): string {
  if (input instanceof Uint8Array) return `${input.length} bytes, hex ${toHex(input.subarray(0, 2000))}`;
  return Deno.inspect(input, { depth: 12, iterableLimit: 200, strAbbreviateSize: 4000 });
}

function below(count: number, random: Random): number {
  return Math.floor(random() * count);
}

function pick<Item>(items: readonly Item[], random: Random): Item {
  return items[below(items.length, random)];
}

/** The start and end of a run inside `length`, short more often than long. */
function someRun(length: number, random: Random): [number, number] {
  const start = below(length, random);
  return [start, Math.min(length, start + 1 + below(1 << below(7, random), random))];
}

const INTEGERS = [0, 1, -1, 2, 3, 63, 64, 127, 128, 255, 256, 32767, 32768, 65535, 65536, 2 ** 31 - 1, 2 ** 31];
const NUMBERS = [...INTEGERS, -0, 0.5, -1.5, 2 ** 32, 2 ** 53, 1e-9, 5e-324, 1e6, 1e308, NaN, Infinity, -Infinity];

/** Flips, nudges or overwrites a number, or cuts, drops or inserts a run of bytes. */
export function mutateBytes(input: Uint8Array, random: Random, donor: Uint8Array = input): Uint8Array {
  const [start, end] = someRun(input.length, random), choice = below(12, random);
  const borrowed = donor.subarray(...someRun(donor.length, random));
  if (choice === 0) return input.slice(0, start);
  if (choice === 1) return spliceBytes(input, start, end, []);
  if (choice === 2) return spliceBytes(input, start, start, borrowed);
  if (choice === 3) return spliceBytes(input, start, start + borrowed.length, borrowed);
  const padded = spliceBytes(input, input.length, input.length, new Uint8Array(8)), view = new DataView(padded.buffer);
  const aligned = (size: number): number => random() < 0.5 ? start : start - start % size;
  if (choice <= 5) padded[start] ^= 1 << below(8, random);
  else if (choice === 6) padded[start] += pick([-2, -1, 1, 2], random);
  else if (choice === 7) padded[start] = random() < 0.5 ? pick(INTEGERS, random) : below(256, random);
  else if (choice === 8) view.setUint16(aligned(2), pick(INTEGERS, random), true);
  else if (choice === 9) view.setUint32(aligned(4), pick(INTEGERS, random), true);
  else if (choice === 10) view.setFloat32(aligned(4), pick(NUMBERS, random), true);
  else view.setFloat64(aligned(8), pick(NUMBERS, random), true);
  return padded.slice(0, input.length);
}

function spliceBytes(bytes: Uint8Array, start: number, end: number, inserted: ArrayLike<number>): Uint8Array {
  const tail = bytes.subarray(end), result = new Uint8Array(start + inserted.length + tail.length);
  result.set(bytes.subarray(0, start));
  result.set(inserted, start);
  result.set(tail, start + inserted.length);
  return result;
}

const TOKENS = [...'\n\r\t \0"\\/#,:.-+e{}[]é\ufeff\ud800', "\r\n", "\\\n", "null", "0x10", "1e999", "__proto__"];

/** Swaps a number for an awkward one, repeats or drops a line, or cuts, drops or inserts a run of text. */
export function mutateText(input: string, random: Random, donor: string = input): string {
  const [start, end] = someRun(input.length, random), choice = below(10, random);
  const head = input.slice(0, start);
  if (choice === 0) return head;
  if (choice === 1) return head + input.slice(end);
  if (choice === 2) return head + donor.slice(...someRun(donor.length, random)) + input.slice(start);
  if (choice <= 4) return head + pick(TOKENS, random) + input.slice(start + below(2, random));
  if (choice <= 8) return head + input.slice(start).replace(/-?\d[\d.]*/, (old) => `${nearOrOdd(+old, random)}`);
  const lines = input.split("\n");
  lines.splice(below(lines.length, random), below(2, random), ...random() < 0.5 ? [] : [pick(lines, random)]);
  return lines.join("\n");
}

function nearOrOdd(value: number, random: Random): number {
  return random() < 0.5 ? pick([value + 1, value - 1, -value, value * 2, value / 2], random) : pick(NUMBERS, random);
}

const ODD_VALUES = [null, true, false, "", "0", "x".repeat(300), "f".repeat(64), [], {}, [[]], [null], { length: 1e9 }];
const ODD_KEYS = ["", "0", "length", "__proto__", "constructor", "toJSON", "unknown"];

/**
 * Changes one node of a tree of plain data: replaces, drops, repeats or adds a value. Unchanged branches are shared
 * with the input. Numbers may become NaN or infinite, which `JSON.stringify` writes as null.
 */
export function mutateJson<Tree>(input: Tree, random: Random, donor: Tree = input): Tree {
  const keys = keysOf(input);
  if (keys.length === 0 || random() < 0.05) return replacement(input, random, donor) as Tree;
  const key = pick(keys, random), child = (input as Record<string, unknown>)[key], choice = below(16, random);
  const entries = Object.entries(input as object), at = keys.indexOf(key);
  if (choice === 0) entries.splice(at, 1);
  else if (choice === 1) entries.splice(at, 0, [pick(ODD_KEYS, random), child]);
  else entries[at] = [key, mutateJson<unknown>(child, random, donor)];
  return (Array.isArray(input) ? entries.map(([, value]) => value) : Object.fromEntries(entries)) as Tree;
}

function keysOf(value: unknown): string[] {
  return typeof value === "object" && value !== null && !ArrayBuffer.isView(value) ? Object.keys(value) : [];
}

function replacement(old: unknown, random: Random, donor: unknown): unknown {
  if (typeof old === "number" && random() < 0.75) return nearOrOdd(old, random);
  if (typeof old === "string" && random() < 0.6) return mutateText(old, random);
  if (random() < 0.6) return pick<unknown>(random() < 0.7 ? ODD_VALUES : NUMBERS, random);
  let node = donor;
  while (keysOf(node).length > 0 && random() < 0.8) node = pick(Object.values(node as object), random);
  return node;
}
