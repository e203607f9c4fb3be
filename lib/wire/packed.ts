/**
 * The binary form of a request: its JSON, in which each long list of numbers is a reference into the data behind it.
 *
 *     "NKRQ" | version | JSON bytes | data bytes | JSON, padded to 8 bytes | data: arrays, each padded to 8 bytes
 */

import { BakeError, type InputPlace } from "../base/error.ts";
import { isRecord, readJsonObject, writeJson } from "./json.ts";
import { checkSignature, signature, viewOf } from "./signature.ts";

const HEADER_BYTES = 16;

/** Typed arrays are in the machine's byte order, which is little-endian wherever the library runs. */
const ARRAY_TYPES = {
  uint8: Uint8Array,
  int8: Int8Array,
  uint16: Uint16Array,
  int16: Int16Array,
  uint32: Uint32Array,
  int32: Int32Array,
  float32: Float32Array,
  float64: Float64Array,
};

type TypeName = keyof typeof ARRAY_TYPES;
type TypedArray = ArrayBufferView & ArrayLike<number>;

/** The members of a level that hold numbers in bulk. */
const BULK = [
  { list: "meshes", kind: "mesh", keys: ["vertices", "indices", "areas", "transforms"] },
  { list: "terrains", kind: "terrain", keys: ["heights", "areas"] },
] as const;

/** The two parts of a packed request. */
export interface PackedParts {
  json: Uint8Array;
  data: Uint8Array;
}

/** Packs a request. What is malformed in its level goes as it is, for the reader to refuse with its place. */
export function packRequest(request: { level: unknown; [key: string]: unknown }): Uint8Array<ArrayBuffer> {
  const arrays: TypedArray[] = [];
  let end = 0;
  const level = mapBulk(request.level, (value) => {
    const array = typedArrayOf(value), offset = end;
    if (!array) return value;
    arrays.push(array);
    end += padded(array.byteLength);
    return { type: typeNameOf(array), offset, length: array.length };
  });
  return assemble(writeJson({ ...request, level }), arrays);
}

/** A packed request with some members replaced. It reads no input again, which may have changed since. */
export function amendPacked(bytes: Uint8Array, members: Record<string, unknown>): Uint8Array<ArrayBuffer> {
  const { json, data } = splitPacked(bytes);
  return assemble(writeJson({ ...readJsonObject(json, "The request"), ...members }), [data]);
}

function assemble(json: Uint8Array, arrays: readonly TypedArray[]): Uint8Array<ArrayBuffer> {
  const dataBytes = arrays.reduce((sum, array) => sum + padded(array.byteLength), 0);
  const bytes = new Uint8Array(HEADER_BYTES + padded(json.length) + dataBytes);
  bytes.set(signature("NKRQ"));
  viewOf(bytes).setUint32(8, json.length, true);
  viewOf(bytes).setUint32(12, dataBytes, true);
  let at = HEADER_BYTES;
  for (const { buffer, byteOffset, byteLength } of [json, ...arrays]) {
    bytes.set(new Uint8Array(buffer, byteOffset, byteLength), at);
    at += padded(byteLength);
  }
  return bytes;
}

/** Finds the parts of a packed request, without parsing either. */
export function splitPacked(bytes: Uint8Array): PackedParts {
  checkSignature(bytes, "NKRQ", "The request");
  if (bytes.length < HEADER_BYTES) throw new BakeError("format", "The request ends inside its header");
  const jsonBytes = viewOf(bytes).getUint32(8, true), dataStart = HEADER_BYTES + padded(jsonBytes);
  const size = dataStart + viewOf(bytes).getUint32(12, true);
  if (size !== bytes.length) {
    throw new BakeError("format", `The request has ${bytes.length} bytes, but its header says ${size}`);
  }
  const aligned = bytes.byteOffset % 8 === 0 ? bytes : new Uint8Array(bytes);
  return { json: aligned.subarray(HEADER_BYTES, HEADER_BYTES + jsonBytes), data: aligned.subarray(dataStart) };
}

/**
 * A level with views of `data` in place of its references; a JSON request has no data, and may hold none.
 * The views together are no longer than the data, so that references to the same bytes cannot inflate a request.
 */
export function resolveArrays(level: unknown, data?: Uint8Array): unknown {
  let unclaimed = data?.length ?? 0;
  return mapBulk(level, (value, key, input) => {
    if (!isRecord(value)) return value;
    const subject = `The ${key} of ${input.kind} ${input.index}`;
    if (!data) throw new BakeError("invalid", `${subject} must be an array of numbers, not an object`, { input });
    const array = viewAt(value, data);
    if (array && (unclaimed -= array.byteLength) >= 0) return array;
    const rule = `{ type, offset, length }, with a type of ${Object.keys(ARRAY_TYPES).join(", ")}, ` +
      `for a run of its own in the ${data.length} bytes of data that starts at a multiple of 8`;
    throw new BakeError("format", `${subject} must be an array of numbers or ${rule}`, { input });
  });
}

function viewAt({ type, offset, length }: Record<string, unknown>, data: Uint8Array): TypedArray | undefined {
  if (typeof type !== "string" || !Object.hasOwn(ARRAY_TYPES, type) || !isCount(offset) || !isCount(length)) return;
  const Type = ARRAY_TYPES[type as TypeName];
  if (offset % 8 !== 0 || offset + length * Type.BYTES_PER_ELEMENT > data.length) return;
  return new Type(data.buffer as ArrayBuffer, data.byteOffset + offset, length);
}

/** A copy of a level in which each bulk member went through `change`. It leaves alone what has the wrong shape. */
function mapBulk(level: unknown, change: (value: unknown, key: string, input: InputPlace) => unknown): unknown {
  if (!isRecord(level)) return level;
  const copy = { ...level };
  for (const { list, kind, keys } of BULK) {
    const items = level[list];
    if (!Array.isArray(items)) continue;
    copy[list] = items.map((item: unknown, index) => {
      if (!isRecord(item)) return item;
      const changed = { ...item }, input = { kind, index, ...typeof item.id === "string" && { id: item.id } };
      for (const key of keys) if (item[key] !== undefined) changed[key] = change(item[key], key, input);
      return changed;
    });
  }
  return copy;
}

/** A list of numbers as a typed array: its own type, or else the first that holds every value exactly. */
function typedArrayOf(value: unknown): TypedArray | undefined {
  if (typeNameOf(value)) return value as TypedArray;
  const list = value as ArrayLike<number> | null;
  if (typeof list !== "object" || list === null || !isCount(list.length)) return;
  for (const Type of Object.values(ARRAY_TYPES)) {
    if (holdsExactly(new Type(1), list)) return new Type(list);
  }
}

function holdsExactly(probe: { [index: number]: number }, list: ArrayLike<number>): boolean {
  for (let i = 0; i < list.length; i++) {
    if (typeof list[i] !== "number") return false;
    probe[0] = list[i];
    if (!Object.is(probe[0], list[i])) return false;
  }
  return true;
}

function typeNameOf(value: unknown): string | undefined {
  return Object.keys(ARRAY_TYPES).find((name) => value instanceof ARRAY_TYPES[name as TypeName]);
}

function isCount(value: unknown): value is number {
  return Number.isSafeInteger(value) && (value as number) >= 0;
}

function padded(bytes: number): number {
  return Math.ceil(bytes / 8) * 8;
}
