import { BakeError, type BakeErrorCode } from "../../base/error.ts";
import { quote } from "../text.ts";

/** One statement of an OBJ file, without its comment, its continued lines joined. */
export interface Statement {
  /** The first word, in lower case. */
  readonly keyword: string;
  readonly words: readonly string[];
  /** The line that it starts on. */
  readonly line: number;
  /** Whether the file ends in it, with no line break. */
  readonly isUnfinished: boolean;
}

const NAMING = /^\s*(?:o|g|usemtl)\s/i;

/** The statements of an OBJ text, whichever line breaks it has. */
export function* statementsOf(text: string): Generator<Statement> {
  const breaks = /\r*\n|\r+/g;
  let continued = "", firstLine = 1;
  for (let start = 0, line = 1; start < text.length; line++) {
    const found = breaks.exec(text), code = withoutComment(text.slice(start, found?.index)).trim();
    start = found ? breaks.lastIndex : Infinity;
    if (continued === "") firstLine = line;
    if (found?.[0].endsWith("\r")) line += found[0].length - 1;
    if (code.endsWith("\\")) {
      continued += `${code.slice(0, -1)} `;
      continue;
    }
    const words = (continued + code).trim().split(/\s+/), keyword = words.shift()!.toLowerCase();
    if (keyword !== "") yield { keyword, words, line: firstLine, isUnfinished: !found };
    continued = "";
  }
  if (/^[vf]\s/i.test(continued)) {
    throw refusal({ line: firstLine }, "the last line is to be continued; the file may be cut off");
  }
}

/** A "#" starts a comment, except in names such as 3ds Max's "Material #25" and in Visual C's "1.#INF". */
function withoutComment(line: string): string {
  if (!line.includes("#")) return line;
  const start = line.search(NAMING.test(line) ? /\s#(?!\d)/ : /(?<!\d\.)#/);
  return start < 0 ? line : line.slice(0, start);
}

/** The refusal of a statement. */
export function refusal(statement: Pick<Statement, "line">, cause: string, code: BakeErrorCode = "invalid"): BakeError {
  return new BakeError(code, `Line ${statement.line}: ${cause}`, { line: statement.line });
}

/** The refusal of a statement that lacks something. At the very end of a file, that suggests why. */
export function incomplete(statement: Statement, cause: string): BakeError {
  return refusal(statement, statement.isUnfinished ? `${cause}; the file may be cut off` : cause);
}

const DECIMAL = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;

const MINUS = 45, POINT = 46, ZERO = 48;

/**
 * The value of a short word such as -12.5, or NaN for any other. Its digits and its power of ten are both exact as
 * doubles, so their quotient is rounded as `Number` would round it, in a fraction of the time.
 */
function plainDecimal(word: string): number {
  const start = word.charCodeAt(0) === MINUS ? 1 : 0;
  let digits = 0, divisor = 0;
  for (let i = start; i < word.length; i++) {
    const code = word.charCodeAt(i);
    if (code >= ZERO && code <= ZERO + 9) {
      digits = digits * 10 + (code - ZERO);
      divisor *= 10;
    } else if (code === POINT && divisor === 0 && i > start) divisor = 1;
    else return NaN;
  }
  return word.length > start && word.length - start <= 15 ? (start ? -digits : digits) / (divisor || 1) : NaN;
}

/** A word of a statement as a finite number. */
export function numberOf(statement: Statement, word: string): number {
  let value = plainDecimal(word);
  if (Number.isNaN(value) && DECIMAL.test(word)) value = Number(word);
  if (Number.isFinite(value)) return value;
  if (/\d,\d/.test(word)) {
    throw refusal(statement, `${quote(word)} has a decimal comma; export with a decimal point, as in 1.5`);
  }
  if (!Number.isNaN(value) || /^[+-]?(inf|1\.#inf)/i.test(word)) {
    throw refusal(statement, `${quote(word)} is infinite; a coordinate must be finite`, "limit");
  }
  throw incomplete(statement, `${quote(word)} is not a number; expected the likes of -1.5 or 2e3, with spaces between`);
}
