import { BakeError } from "../base/error.ts";

/** Bytes as callers hold them. */
export type FileBytes = Uint8Array | ArrayBuffer;

/** A view of a file's bytes, without a copy. */
export function bytesOf(source: FileBytes): Uint8Array {
  if (ArrayBuffer.isView(source)) return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  if (source instanceof ArrayBuffer) return new Uint8Array(source);
  throw new BakeError("invalid", `Cannot read the file: expected a Uint8Array or an ArrayBuffer, got ${typeof source}`);
}

/** Whether bytes begin with the given Latin-1 characters. */
export function startsWith(bytes: Uint8Array, signature: string): boolean {
  return [...signature].every((character, i) => bytes[i] === character.charCodeAt(0));
}

/** A file's text, from UTF-8, UTF-16 or Windows-1252, without its byte order mark or a DOS end-of-file mark. */
export function textOf(source: string | FileBytes): string {
  const text = typeof source === "string" ? source : decode(bytesOf(source));
  return text.slice(text.startsWith("\ufeff") ? 1 : 0, text.endsWith("\x1a") ? -1 : undefined);
}

/** The longest string that every engine holds. */
const MAX_TEXT_BYTES = 2 ** 29 - 24;

function decode(bytes: Uint8Array): string {
  if (bytes.length > MAX_TEXT_BYTES) {
    throw new BakeError("capacity", `The text is ${bytes.length} bytes long; at most ${MAX_TEXT_BYTES} can be read`);
  }
  if (startsWith(bytes, "\xff\xfe\0\0") || startsWith(bytes, "\0\0\xfe\xff")) {
    throw new BakeError("unsupported", "The text is in UTF-32; save it as UTF-8 or UTF-16");
  }
  // These formats begin with ASCII, so UTF-16 without a mark shows a zero in every other byte.
  if (startsWith(bytes, "\xff\xfe") || bytes[0] && bytes[1] === 0) return new TextDecoder("utf-16le").decode(bytes);
  if (startsWith(bytes, "\xfe\xff") || bytes[0] === 0 && bytes[1]) return new TextDecoder("utf-16be").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder(startsWith(bytes, "\xef\xbb\xbf") ? "utf-8" : "windows-1252").decode(bytes);
  }
}

/** The line, from 1, that holds a place in a text. */
export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let i = 0; i < offset; i++) {
    if (text[i] === "\n" || text[i] === "\r" && text[i + 1] !== "\n") line++;
  }
  return line;
}

/** A piece of a user's file, fit for a message: short, in quotes, with control characters escaped. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 57)}...` : text);
}
