import { startsWith } from "../text.ts";
import { damaged } from "./schema.ts";

const HAS_METADATA = 0x80, SEQUENTIAL = 0;

/** The faces and vertices that a Draco stream claims, read without the decoder, which would allocate for them. */
export function dracoSizes(bytes: Uint8Array): { faces: number; vertices: number } {
  // "DRACO", the version in two bytes, the kind of geometry, the method, and 16 bits of flags.
  if (!startsWith(bytes, "DRACO\x02\x02\x01")) throw damaged("a compressed mesh is not a Draco 2.2 triangle mesh");
  let at = 11;
  const byte = (): number => {
    if (at >= bytes.length) throw damaged("a Draco mesh is cut off");
    return bytes[at++];
  };
  const varint = (): number => {
    let value = 0;
    for (let weight = 1, next = 128; next >= 128 && weight < 2 ** 35; weight *= 128) {
      value += (next = byte()) % 128 * weight;
    }
    return value;
  };
  const skip = (length: number): void => void (at += length);
  // A table of named values, followed by named tables of the same form.
  const skipTables = (): void => {
    for (let left = 1; left > 0;) {
      for (let entries = varint(); entries > 0; entries--) skip(byte()), skip(varint());
      left += varint() - 1;
      if (left > 0) skip(byte());
    }
  };
  if (bytes[10] & HAS_METADATA) {
    for (let attributes = varint(); attributes > 0; attributes--) varint(), skipTables();
    skipTables();
  }
  if (bytes[8] === SEQUENTIAL) return { faces: varint(), vertices: varint() };
  skip(1);
  return { vertices: varint(), faces: varint() };
}
