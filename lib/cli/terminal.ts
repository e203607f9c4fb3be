/** All that the command writes passes through here, so that no name in a user's file can steer the terminal. */

import process from "node:process";

/** Control characters, line separators, and the marks that reorder text. */
const UNSAFE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

const PROGRESS_INTERVAL_MS = 80, BAR_WIDTH = 24, ERASE_LINE = "\r\x1b[K";

const opened = new WeakSet<object>();
let progressShownAt: number | undefined;

/** The escapes are JSON's, so a line of JSON still means the same. */
function harmless(line: string): string {
  return line.replace(UNSAFE, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

function write(stream: typeof process.stdout | typeof process.stderr, text: string): void {
  // A reader that leaves, as `head` does, is no reason to abandon a bake.
  if (!opened.has(stream)) opened.add(stream.on("error", () => {}));
  if (stream.writable) stream.write(text);
}

/** Writes lines of the result to standard output. */
export function print(...lines: string[]): void {
  clearProgress();
  write(process.stdout, lines.map((line) => `${harmless(line)}\n`).join(""));
}

/** Writes lines of warning or error to standard error. */
export function note(...lines: string[]): void {
  clearProgress();
  write(process.stderr, lines.map((line) => `${harmless(line)}\n`).join(""));
}

/** Redraws the progress bar, where standard error is a terminal. */
export function showProgress(done: number, total: number): void {
  if (!process.stderr.isTTY || process.env.TERM === "dumb") return;
  if (progressShownAt !== undefined && performance.now() - progressShownAt < PROGRESS_INTERVAL_MS) return;
  const bar = "#".repeat(Math.floor(done / total * BAR_WIDTH)).padEnd(BAR_WIDTH, ".");
  write(process.stderr, `${ERASE_LINE}[${bar}] ${done}/${total} tiles`);
  progressShownAt = performance.now();
}

/** Takes the progress bar away, if it is showing. */
export function clearProgress(): void {
  if (progressShownAt !== undefined) write(process.stderr, ERASE_LINE);
  progressShownAt = undefined;
}

/** Indented lines of two columns. */
export function table(rows: readonly (readonly [string, string])[]): string[] {
  const width = rows.reduce((most, [left]) => Math.max(most, left.length), 0);
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`);
}

/** A count with its noun: "1 tile", "2 tiles". */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** Meters to the millimeter, without trailing zeros. */
export function rounded(value: number): number {
  return Number(value.toFixed(3)) + 0;
}

/** A point as the flags take it. */
export function showPoint(point: readonly number[]): string {
  return point.map(rounded).join(",");
}
