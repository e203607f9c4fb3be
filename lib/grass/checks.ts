import { BakeError } from "../base/error.ts";
import { show } from "../def/shape.ts";

/** The refusal of an argument or an option. `wanted` completes "it must be ...". */
export function refusal(action: string, setting: string, value: unknown, wanted: string): BakeError {
  return new BakeError("invalid", `Cannot ${action}: ${setting} is ${show(value)}; it must be ${wanted}`, { setting });
}

/** Whether a value is a number from `least` to `most`. */
export function isNumberIn(value: unknown, least: number, most: number): value is number {
  return typeof value === "number" && value >= least && value <= most;
}

/** Whether a value is a plain or typed array of this length. */
export function hasLength(value: unknown, length: number): value is ArrayLike<unknown> {
  return typeof value === "object" && (value as ArrayLike<unknown> | null)?.length === length;
}

/** Refuses options that are no object, or have an unknown key. */
export function checkKeys(action: string, options: unknown, keys: readonly string[]): void {
  if (typeof options !== "object" || options === null) throw refusal(action, "options", options, "an object");
  const setting = Object.keys(options).find((key) => !keys.includes(key));
  if (setting === undefined) return;
  const message = `Cannot ${action}: the option ${show(setting)} is unknown; the options are ${keys.join(", ")}`;
  throw new BakeError("invalid", message, { setting });
}
