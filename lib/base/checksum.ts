let remainders: Int32Array | undefined;

function remainderOf(byte: number): number {
  for (let bit = 0; bit < 8; bit++) byte = byte >>> 1 ^ 0xedb88320 & -(byte & 1);
  return byte;
}

/** The CRC-32 of zip and PNG, unsigned. It catches damage, not forgery. */
export function crc32(bytes: Uint8Array): number {
  const table = remainders ??= new Int32Array(256).map((_, byte) => remainderOf(byte));
  let crc = -1;
  for (let i = 0; i < bytes.length; i++) crc = table[crc & 255 ^ bytes[i]] ^ crc >>> 8;
  return ~crc >>> 0;
}
