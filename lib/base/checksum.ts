let sharedTable: Int32Array | undefined;

/** Entry `256 * k + b` is the remainder of byte b followed by k zero bytes, so four bytes can go in one step. */
function makeTable(): Int32Array {
  const table = new Int32Array(1024);
  for (let i = 0; i < 256; i++) {
    let remainder = i;
    for (let bit = 0; bit < 8; bit++) remainder = remainder >>> 1 ^ 0xedb88320 & -(remainder & 1);
    table[i] = remainder;
  }
  for (let i = 0; i < 768; i++) table[i + 256] = table[i] >>> 8 ^ table[table[i] & 255];
  return table;
}

/** The CRC-32 of zip and PNG, unsigned. It catches damage, not forgery. */
export function crc32(bytes: Uint8Array): number {
  const table = sharedTable ??= makeTable();
  let crc = -1, i = 0;
  for (const last = bytes.length - 4; i <= last; i += 4) {
    crc = table[768 + (crc & 255 ^ bytes[i])] ^ table[512 + (crc >>> 8 & 255 ^ bytes[i + 1])] ^
      table[256 + (crc >>> 16 & 255 ^ bytes[i + 2])] ^ table[crc >>> 24 ^ bytes[i + 3]];
  }
  for (; i < bytes.length; i++) crc = table[crc & 255 ^ bytes[i]] ^ crc >>> 8;
  return ~crc >>> 0;
}
