import type { Message } from "./messages.ts";

/** Few enough to pass as the arguments of one call. */
const SLICE_BYTES = 8192;

/** A message as one line of JSON, with a tile's bytes in base64. */
export function encodeLine(message: Message): Uint8Array {
  const json = "bytes" in message ? { ...message, bytes: toBase64(message.bytes) } : message;
  return new TextEncoder().encode(`${JSON.stringify(json)}\n`);
}

function toBase64(bytes: Uint8Array): string {
  let text = "";
  for (let at = 0; at < bytes.length; at += SLICE_BYTES) {
    text += Reflect.apply(String.fromCharCode, undefined, bytes.subarray(at, at + SLICE_BYTES));
  }
  return btoa(text);
}
