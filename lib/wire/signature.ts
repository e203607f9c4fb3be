import { BakeError } from "../base/error.ts";

/** The version of both binary forms. */
const VERSION = 1;

/** Four letters, then the version in 32 bits. */
export const SIGNATURE_BYTES = 8;

/** The letters that start a packed request, and a stream of frames. */
export type Magic = "NKRQ" | "NKFR";

/** The bytes that start a binary form. */
export function signature(magic: Magic): Uint8Array<ArrayBuffer> {
  return Uint8Array.of(...new TextEncoder().encode(magic), VERSION, 0, 0, 0);
}

/** Refuses bytes that do not start with this version's signature. `subject` names them in the refusal. */
export function checkSignature(bytes: Uint8Array, magic: Magic, subject: string): void {
  if (bytes.length < SIGNATURE_BYTES || String.fromCharCode(...bytes.subarray(0, 4)) !== magic) {
    throw new BakeError("format", `${subject} does not start with "${magic}" and a version`);
  }
  const version = viewOf(bytes).getUint32(4, true);
  if (version !== VERSION) {
    const code = version > VERSION ? "version" : "format";
    throw new BakeError(code, `${subject} has version ${version}; this library reads version ${VERSION}`);
  }
}

/** A view of exactly these bytes. */
export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}
