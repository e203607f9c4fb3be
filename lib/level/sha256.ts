/** SHA-256 by whichever means is quicker. The digest is the same. */

import { toHex } from "../base/hex.ts";

/** A SHA-256 that runs on this thread, and gives hex digits. */
export type Hasher = (message: Uint8Array) => string;

/** Web Crypto is several times quicker a byte, but each call waits for another thread. They break even about here. */
const SHORT_BYTES = 12_288;

/** Short messages that Web Crypto takes before hash-wasm is loaded, so that a small bake never pays to compile it. */
const MESSAGES_BEFORE_WASM = 256;

/** A joined message larger than this is not kept between calls. */
const MOST_KEPT_BYTES = 4_194_304;

let shortMessages = 0;
let loadHasher: (() => Promise<Hasher | undefined>) | undefined;
let hasher: Hasher | undefined;
let kept: Uint8Array<ArrayBuffer> | undefined;

/** Offers a hasher for short messages, to be loaded once they have been many. */
export function offerHasher(load: () => Promise<Hasher | undefined>): void {
  loadHasher = load;
}

/** The digest of some arrays' bytes, one after another, as 64 hex digits. */
export async function sha256(arrays: readonly ArrayBufferView[]): Promise<string> {
  const parts = arrays.map((array) => new Uint8Array(array.buffer, array.byteOffset, array.byteLength));
  const length = parts.reduce((sum, part) => sum + part.length, 0), isShort = length <= SHORT_BYTES;
  // Only the call that starts the load waits for it: workerd forbids sharing a pending promise between requests.
  if (isShort && loadHasher && !hasher && ++shortMessages === MESSAGES_BEFORE_WASM) hasher = await loadHasher();
  // Both take their copy of the message before they return, so the scratch is free again at once.
  const message = joined(parts, length);
  if (isShort && hasher) return hasher(message);
  return toHex(new Uint8Array(await crypto.subtle.digest("SHA-256", message)));
}

function joined(parts: readonly Uint8Array[], length: number): Uint8Array<ArrayBuffer> {
  const buffer = kept && kept.length >= length ? kept : new Uint8Array(length);
  if (length <= MOST_KEPT_BYTES) kept = buffer;
  let at = 0;
  for (const part of parts) {
    buffer.set(part, at);
    at += part.length;
  }
  return buffer.subarray(0, length);
}
