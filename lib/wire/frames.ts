/**
 * The binary form of an answer: "NKFR" and a version, then a frame for each message.
 *
 *     JSON bytes | tile bytes | CRC-32 of the two | JSON | tile
 */

import { viewOf } from "../base/bytes.ts";
import { crc32 } from "../base/checksum.ts";
import { damaged, type Message, readMessage } from "./messages.ts";
import { checkSignature, FRAMES_MAGIC, SIGNATURE_BYTES, VERSION } from "./signature.ts";

const HEADER_BYTES = 12;

/** 64 MiB: the most that a client buffers on a server's word. */
const MAX_FRAME_BYTES = 67_108_864;

/** The bytes before the first frame. */
export function framesSignature(): Uint8Array {
  return new Uint8Array(Uint32Array.of(FRAMES_MAGIC, VERSION).buffer);
}

/** A message as a frame. */
export function encodeFrame(message: Message): Uint8Array {
  const json = new TextEncoder().encode(JSON.stringify({ ...message, bytes: undefined }));
  const tile = "bytes" in message ? message.bytes : [];
  const frame = new Uint8Array(HEADER_BYTES + json.length + tile.length), view = viewOf(frame);
  view.setUint32(0, json.length, true);
  view.setUint32(4, tile.length, true);
  frame.set(json, HEADER_BYTES);
  frame.set(tile, HEADER_BYTES + json.length);
  view.setUint32(8, crc32(frame.subarray(HEADER_BYTES)), true);
  return frame;
}

/** Reads checked messages as they are pulled, up to the end mark. However it ends, the stream is cancelled. */
export async function* readFrames(stream: ReadableStream<Uint8Array>): AsyncGenerator<Message> {
  const reader = stream.getReader(), take = exactReader(reader);
  try {
    checkSignature(await take(SIGNATURE_BYTES), FRAMES_MAGIC, "The answer");
    for (;;) {
      const header = viewOf(await take(HEADER_BYTES));
      const jsonBytes = header.getUint32(0, true), tileBytes = header.getUint32(4, true);
      if (jsonBytes + tileBytes > MAX_FRAME_BYTES) throw damaged();
      const body = await take(jsonBytes + tileBytes);
      if (crc32(body) !== header.getUint32(8, true)) throw damaged();
      const message = readMessage(body.subarray(0, jsonBytes), body.slice(jsonBytes));
      yield message;
      if ("end" in message) return;
    }
  } finally {
    // Not awaited: a stream that was teed settles its cancel only when the other branch does too.
    reader.cancel().catch(() => {});
  }
}

/** Gives the stream's next `count` bytes in a buffer of their own, wherever its chunks happen to end. */
function exactReader(reader: ReadableStreamDefaultReader<Uint8Array>): (count: number) => Promise<Uint8Array> {
  let rest: Uint8Array = new Uint8Array(0);
  return async (count) => {
    const bytes = new Uint8Array(count);
    for (let filled = 0; filled < count;) {
      if (rest.length === 0) {
        const chunk = await reader.read();
        if (chunk.done) throw damaged();
        rest = chunk.value;
      }
      const part = rest.subarray(0, count - filled);
      bytes.set(part, filled);
      filled += part.length;
      rest = rest.subarray(part.length);
    }
    return bytes;
  };
}
