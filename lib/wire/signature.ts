/** Both binary forms start with four letters and a version, each read as a 32-bit integer. */

import { viewOf } from "../base/bytes.ts";
import { BakeError } from "../base/error.ts";

/** "NKRQ" */
export const REQUEST_MAGIC = 0x5152_4b4e;

/** "NKFR" */
export const FRAMES_MAGIC = 0x5246_4b4e;

export const VERSION = 1;

export const SIGNATURE_BYTES = 8;

/** Refuses bytes that do not start with this version's signature. `subject` names them in the refusal. */
export function checkSignature(bytes: Uint8Array, magic: number, subject: string): void {
  const view = viewOf(bytes), version = view.getUint32(0, true) === magic ? view.getUint32(4, true) : 0;
  if (version === 0) throw new BakeError("format", `${subject} has no signature`);
  if (version > VERSION) {
    throw new BakeError("version", `${subject} has format version ${version}; this library reads up to ${VERSION}`);
  }
}
