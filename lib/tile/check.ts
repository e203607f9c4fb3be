import type { ByteReader } from "../base/bytes.ts";
import { unseal } from "../base/envelope.ts";
import { BakeError } from "../base/error.ts";
import { toHex } from "../base/hex.ts";
import type { TileCoord } from "../base/types.ts";
import { TILE_FORMAT } from "./layout.ts";

/** Reads which tile this is, from the start of the body. */
export function readIdentity(reader: ByteReader): TileCoord & { fingerprint: string } {
  return { x: reader.svarint(), z: reader.svarint(), fingerprint: toHex(reader.bytes(32)) };
}

/** Throws a BakeError unless the bytes are that tile, whole. It trusts the checksum, and decodes no polygon. */
export function checkTile(bytes: Uint8Array, expected: { x?: number; z?: number; fingerprint: string }): void {
  const found = readIdentity(unseal(TILE_FORMAT, bytes));
  const { x = found.x, z = found.z, fingerprint } = expected;
  if (x === found.x && z === found.z && fingerprint === found.fingerprint) return;
  throw new BakeError(
    "format",
    `The bytes must be tile (${x}, ${z}) ${fingerprint}, not tile (${found.x}, ${found.z}) ${found.fingerprint}`,
    { tile: { x, z } },
  );
}
