import { viewOf } from "../../base/bytes.ts";
import { BakeError } from "../../base/error.ts";
import { parseJson } from "../json-text.ts";
import { startsWith } from "../text.ts";
import { checkGltf, damaged, type Gltf } from "./schema.ts";

/** A glTF file's JSON, and the binary chunk where it is a GLB that has one. */
export interface Container {
  json: Gltf;
  binary?: Uint8Array;
}

const HEADER_BYTES = 12, CHUNK_HEADER_BYTES = 8;
const JSON_CHUNK = 0x4e4f534a, BINARY_CHUNK = 0x004e4942;

/** Opens a .gltf or a .glb, whichever the bytes are. */
export function openContainer(bytes: Uint8Array): Container {
  if (!startsWith(bytes, "glTF")) return { json: checkGltf(parseJson(bytes)) };
  const view = viewOf(bytes);
  if (bytes.length < HEADER_BYTES) throw cutOff(HEADER_BYTES, bytes.length);
  const version = view.getUint32(4, true), length = view.getUint32(8, true), chunks = new Map<number, Uint8Array>();
  if (version !== 2) throw new BakeError("version", `The file is GLB version ${version}; only version 2 can be read`);
  if (length > bytes.length) throw cutOff(length, bytes.length);
  for (let at = HEADER_BYTES; at + CHUNK_HEADER_BYTES <= length && chunks.size < 2;) {
    const start = at + CHUNK_HEADER_BYTES, end = start + view.getUint32(at, true), type = view.getUint32(at + 4, true);
    if (end > length) throw cutOff(end, length);
    if (type === JSON_CHUNK || type === BINARY_CHUNK) chunks.set(type, bytes.subarray(start, end));
    at = end;
  }
  const text = chunks.get(JSON_CHUNK);
  if (!text) throw damaged("it has no JSON chunk");
  // The chunk should be padded with spaces, but some writers use zeros.
  let end = text.length;
  while (text[end - 1] === 0) end--;
  return { json: checkGltf(parseJson(text.subarray(0, end))), binary: chunks.get(BINARY_CHUNK) };
}

function cutOff(needed: number, present: number): BakeError {
  return new BakeError(
    "format",
    `The GLB file is cut off: its headers call for ${needed} bytes, and it has ${present}`,
  );
}

/** The paths of the buffers and images that a file keeps outside itself. */
export function referencesOf(bytes: Uint8Array): string[] {
  const { buffers, images } = openContainer(bytes).json;
  return [...buffers, ...images].flatMap(({ uri }) => uri === undefined || /^data:/i.test(uri) ? [] : [decodeUri(uri)]);
}

/** A URI without its escapes. Some writers leave a percent sign as it is, and some use Windows' backslashes. */
export function decodeUri(uri: string): string {
  const slashed = uri.replaceAll("\\", "/");
  try {
    return decodeURIComponent(slashed);
  } catch {
    return slashed;
  }
}
