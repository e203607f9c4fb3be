/** What an answer carries in either of its forms: events, then an end mark. */

import { BakeError, type BakeErrorCode, type ErrorPlace } from "../base/error.ts";
import { isDigest } from "../base/hex.ts";
import type { TileCoord } from "../base/types.ts";
import type { TileEvent } from "../stream/events.ts";
import { checkTile } from "../tile/check.ts";
import { isRecord } from "./json.ts";

/** The last message of an answer. A stream that lacks it was cut. */
export interface EndMark {
  end: true;
  /** The tiles that the host's ration left for another request, in their order. */
  remaining: TileCoord[];
  /** What stopped the bake, where it could not go on. */
  error?: BakeError;
}

export type Message = TileEvent | EndMark;

const CODES = ["invalid", "limit", "capacity", "format", "version", "unsupported", "store", "network"];

/** Checks a message that came from a server, and the tile that it carries. */
export function readMessage(head: Record<string, unknown>, bytes: Uint8Array): Message {
  if (head.end !== true) return readEvent(head, bytes);
  if (!Array.isArray(head.remaining)) throw malformed("an end mark lacks its remaining tiles");
  const mark: EndMark = { end: true, remaining: head.remaining.map(readCoord) };
  return head.error === undefined ? mark : { ...mark, error: readError(head.error) };
}

/** The error that `BakeError.toJSON` wrote. */
export function readError(json: unknown): BakeError {
  if (!isRecord(json) || !CODES.includes(json.code as string) || typeof json.message !== "string") {
    throw malformed("an error lacks its code or its message");
  }
  return new BakeError(json.code as BakeErrorCode, json.message, json as ErrorPlace);
}

function readEvent(head: Record<string, unknown>, bytes: Uint8Array): TileEvent {
  const { status, fingerprint, report } = head, done = head.done as number, total = head.total as number;
  if (!Number.isInteger(done) || !Number.isInteger(total) || done < 1 || done > total) {
    throw malformed("an event must have a done from 1 to its total");
  }
  const storeError = head.storeError !== undefined && { storeError: readError(head.storeError) };
  const event = { ...readCoord(head), done, total, ...storeError };
  if (status === "removed") return { ...event, status };
  if (status === "failed") return { ...event, status, error: readError(head.error) };
  if (!isDigest(fingerprint)) throw malformed("a tile lacks its fingerprint");
  if (status === "unchanged") return { ...event, status, fingerprint };
  checkTile(bytes, { x: event.x, z: event.z, fingerprint });
  if (status === "stored") return { ...event, status, fingerprint, bytes };
  if (status === "baked" && isRecord(report)) return { ...event, status, fingerprint, bytes, report: report as never };
  throw malformed("an event has an unknown status, or lacks its report");
}

function readCoord(json: unknown): TileCoord {
  if (!isRecord(json) || !Number.isInteger(json.x) || !Number.isInteger(json.z)) {
    throw malformed("a tile's x and z must be integers");
  }
  return { x: json.x as number, z: json.z as number };
}

/** The refusal of an answer that breaks the format. */
export function malformed(why: string): BakeError {
  return new BakeError("format", `The server's answer is malformed: ${why}`);
}
