import { BakeError, messageOf } from "../base/error.ts";

/** Deeper than any request nests. It ends a walk through an object that holds itself. */
const MAX_DEPTH = 16;

/** Whether a value is an object with named members. */
export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !ArrayBuffer.isView(value);
}

/**
 * A value as JSON in UTF-8. Unlike `JSON.stringify` it keeps infinities and -0, and writes a typed array as an array,
 * so that a server bakes or refuses a level just as a local bake would.
 */
export function writeJson(value: unknown): Uint8Array {
  return new TextEncoder().encode(textOf(value, 0));
}

function textOf(value: unknown, depth: number): string {
  if (depth > MAX_DEPTH) {
    throw new BakeError("invalid", `Cannot send the request: it nests more than ${MAX_DEPTH} deep, or holds itself`);
  }
  if (isRecord(value)) {
    const members = Object.entries(value).filter(([, member]) => member !== undefined);
    return `{${members.map(([key, member]) => `${JSON.stringify(key)}:${textOf(member, depth + 1)}`).join()}}`;
  }
  if (typeof value === "object" && value !== null) {
    return `[${Array.from(value as ArrayLike<unknown>, (item) => textOf(item, depth + 1)).join()}]`;
  }
  if (value === Infinity || value === -Infinity) return `${Math.sign(value)}e999`;
  if (Object.is(value, -0)) return "-0";
  return ["number", "string", "boolean"].includes(typeof value) ? JSON.stringify(value) : "null";
}

/** Parses UTF-8 that must hold a JSON object. `subject` names the text in a refusal. */
export function readJsonObject(bytes: Uint8Array, subject: string): Record<string, unknown> {
  let value: unknown;
  try {
    value = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch (cause) {
    throw new BakeError("format", `${subject} is not JSON in UTF-8: ${messageOf(cause)}`, { cause });
  }
  if (!isRecord(value)) throw new BakeError("invalid", `${subject} must be a JSON object`);
  return value;
}
