/** JSON with errors that give the line and the cause. Engines word theirs differently, and some give no place. */

import { BakeError } from "../base/error.ts";
import { type FileBytes, lineAt, quote, textOf } from "./text.ts";

/** Parses a JSON file. A key given twice in one object is refused, since its first value would be lost unseen. */
export function parseJson(source: string | FileBytes): unknown {
  const text = textOf(source);
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    throw syntaxError(text);
  }
  refuseRepeatedKeys(text);
  return value;
}

/** The place after the closing quote of the string that opens at `start`, or past the text's end. */
function stringEnd(text: string, start: number): number {
  let at = start + 1;
  while (at < text.length && text[at] !== '"') at += text[at] === "\\" ? 2 : 1;
  return at + 1;
}

function refuseRepeatedKeys(text: string): void {
  const marks = /["{}]/g, colon = /\s*:/y, open: (Set<string> | undefined)[] = [];
  for (let mark = marks.exec(text); mark; mark = marks.exec(text)) {
    if (mark[0] === "{") open.push(undefined);
    if (mark[0] === "}") open.pop();
    if (mark[0] !== '"') continue;
    const end = marks.lastIndex = colon.lastIndex = stringEnd(text, mark.index);
    if (!colon.test(text)) continue;
    const key: string = JSON.parse(text.slice(mark.index, end)), keys = open[open.length - 1] ??= new Set();
    if (keys.has(key)) {
      const line = lineAt(text, mark.index);
      throw new BakeError("invalid", `Line ${line}: the key ${quote(key)} appears twice in one object`, { line });
    }
    keys.add(key);
  }
}

function syntaxError(text: string): BakeError {
  if (text.trim() === "") return new BakeError("format", "The file is empty");
  const { at, expected } = findFault(text), line = lineAt(text, Math.min(at, text.trimEnd().length));
  return new BakeError("format", `Line ${line}: ${causeOf(text, at, expected)}`, { line });
}

type Expected = "a value" | "a key in double quotes" | "a colon" | "a comma" | "the end of the file";

/** Follows the grammar to the first token that breaks it. */
function findFault(text: string): { at: number; expected: Expected } {
  const space = /[ \t\r\n]*/y, closers: string[] = [];
  let expected: Expected = "a value", mayClose = false;
  const afterValue = (): Expected => closers.length > 0 ? "a comma" : "the end of the file";
  const nextMember = (): Expected => closers.at(-1) === "}" ? "a key in double quotes" : "a value";
  for (let at = 0;;) {
    space.lastIndex = at;
    space.test(text);
    at = space.lastIndex;
    const mark = text[at], length = scalarLength(text, at), opens = mark === "{" || mark === "[";
    if (mark === undefined) return { at, expected };
    if (mark === closers.at(-1) && mayClose) {
      closers.pop();
      expected = afterValue();
    } else if (expected === "a value" && opens) {
      closers.push(mark === "{" ? "}" : "]");
      expected = nextMember();
    } else if (expected === "a value" && length > 0) expected = afterValue();
    else if (expected === "a key in double quotes" && mark === '"' && length > 0) expected = "a colon";
    else if (expected === "a colon" && mark === ":") expected = "a value";
    else if (expected === "a comma" && mark === ",") expected = nextMember();
    else return { at, expected };
    mayClose = opens || expected === "a comma";
    at += Math.max(length, 1);
  }
}

/** The length of the sound string, number or literal at a place, or 0. */
function scalarLength(text: string, at: number): number {
  if (text[at] !== '"') {
    const scalar = /(?:-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null)(?![\w.])/y;
    scalar.lastIndex = at;
    return scalar.exec(text)?.[0].length ?? 0;
  }
  const token = text.slice(at, stringEnd(text, at));
  try {
    JSON.parse(token);
    return token.length;
  } catch {
    return 0;
  }
}

function causeOf(text: string, at: number, expected: Expected): string {
  const rest = text.slice(at, at + 80), before = text.slice(Math.max(0, at - 200), at);
  const word = /^[^\s,:[\]{}]+/.exec(rest)?.[0] ?? rest.slice(0, 1);
  const endsHere = rest[0] === '"' ? stringEnd(text, at) > text.length : /^[\w.+-]*\s*$/.test(text.slice(at));
  if (endsHere && expected !== "the end of the file") return "the JSON ends early; the file may be cut off";
  if (/^(\/[/*]|#)/.test(rest)) return "JSON allows no comments; remove this one";
  if (/^[\]}]/.test(rest) && /,\s*$/.test(before)) return `JSON allows no comma before ${quote(rest[0])}; remove it`;
  if (/^\d/.test(rest) && /\d,$/.test(before)) return "a number has a decimal comma; write 0.5, not 0,5";
  if (/^['‘’“”„]/.test(rest)) return `JSON needs straight double quotes, not ${rest[0]}`;
  if (/^-?(NaN|Infinity)/.test(rest)) return `${word} is not a number that JSON allows`;
  if (rest[0] === '"' && scalarLength(text, at) === 0) return "a string holds a line break, a tab or a stray backslash";
  if (/^[^\S \t\r\n]/.test(rest)) return "JSON allows only plain spaces, and this line has a no-break or other space";
  return `expected ${expected}, found ${quote(word)}`;
}
