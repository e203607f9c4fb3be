/** Results and advice as sentences. */

import type { LevelInput, Path } from "@navkiln/navkiln";
import { levelHints } from "@navkiln/navkiln/formats";
import type { Vector3 } from "three";

const REASONS: Record<NonNullable<Path["reason"]>, string> = {
  unreachable: "the end cannot be reached",
  unloaded: "a tile on the way has not arrived",
  limit: "the search reached its limit",
  start: "there is no ground at the start",
  end: "there is no ground at the end",
};

/** A path's length, or why it falls short. */
export function describePath({ status, reason = "unreachable", length, links }: Path): string {
  if (status === "none") return `No path: ${REASONS[reason]}`;
  const way = `${length.toFixed(1)} m${
    links.length > 0 ? `, by ${links.length} link${links.length > 1 ? "s" : ""}` : ""
  }`;
  return status === "complete" ? `Path of ${way}` : `Partial path of ${way}: ${REASONS[reason]}`;
}

/** A point, to a tenth of a meter. */
export function describePoint(point: Vector3): string {
  return `(${point.toArray().map((part) => Number(part.toFixed(1))).join(", ")})`;
}

/** The library's guesses at a wrong axis or unit, each with what to change on the page. */
export function adviceOn(input: LevelInput): string[] {
  return levelHints(input).map(({ setting, value, message }) =>
    `${message}. Under "How to read files", ${setting === "up" ? 'tick "Z is up"' : `set "Meters a unit" to ${value}`}.`
  );
}
