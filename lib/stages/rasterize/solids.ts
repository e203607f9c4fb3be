import type { TileFrame } from "../../level/tile-input.ts";
import type { Workspace } from "../workspace.ts";

/**
 * Solid voxels, as spans in columns.
 *
 * A span is four integers of `spans`: its bottom and its top in cell heights, its ground, and the offset of the span
 * below it (-1 for none). The first `size * size` spans are the highest of each column, X fastest; a column with no
 * solid has 0 in place of that offset. `forEachSolid` walks them.
 */
export interface Heightfield extends TileFrame {
  /** Columns along each side, border included. */
  readonly size: number;
  /** The spans. */
  readonly spans: Int32Array;
  /** How many triangles were rasterized. */
  readonly triangleCount: number;
  /** Whether some face would be walkable if it were turned over. */
  readonly hasFacesDown: boolean;
}

export const BOTTOM = 0, TOP = 1, GROUND = 2, BELOW = 3, SPAN_STRIDE = 4;

/** What `BELOW` holds in a column with no solid, and in a column's lowest span. */
export const EMPTY = 0, LOWEST = -1;

/**
 * A span's ground is its highest face that is walkable or has area 0, as `height in subcells << 7 | rank`.
 * The rank is the area, with 64 for area 0, so that of two faces at one height the larger number wins.
 */
export const NO_GROUND = -0x4000_0000, RANK_BITS = 7, RANK_MASK = 127, BLOCKED_RANK = 64;

/** The rank of a face that is too steep, which is solid but no ground. */
export const STEEP = 0;

/** Faces this many subcells apart or fewer coincide: snapping alone can part them so far on a slope. */
const COINCIDENT = 3;

/** The ground that a face of this rank gives, with its top at `height` subcells. */
export function groundOf(height: number, rank: number): number {
  return rank === STEEP ? NO_GROUND : height << RANK_BITS | rank;
}

/** A height in subcells, rounded up to cell heights. */
export function roundUp(height: number): number {
  return height + 255 >> 8;
}

/** The highest wins, then area 0, then the larger area. */
function winner(a: number, b: number): number {
  const high = a > b ? a : b, low = a > b ? b : a;
  if ((high & RANK_MASK) >= (low & RANK_MASK)) return high;
  return (high >> RANK_BITS) - (low >> RANK_BITS) > COINCIDENT ? high : high & ~RANK_MASK | low & RANK_MASK;
}

/** A heightfield being filled. Spans that overlap or touch merge in place. */
export class SolidColumns {
  spans: Int32Array;
  readonly size: number;
  /** Cells filled and spans passed since the last `settle`. */
  steps = 0;
  #end: number;
  #free = LOWEST;
  readonly #work: Workspace;

  constructor(size: number, work: Workspace) {
    this.size = size;
    this.#work = work;
    this.#end = size * size * SPAN_STRIDE;
    this.spans = work.int32(this.#end + (this.#end >> 1));
  }

  /** The spans in use. */
  view(): Int32Array {
    return this.spans.subarray(0, this.#end);
  }

  /** Charges the steps so far to the workspace. */
  settle(): void {
    this.#work.spend(this.steps);
    this.steps = 0;
  }

  /** Adds one span to each column from `start` up to `end`. Heights are in subcells. */
  fill(start: number, end: number, low: number, high: number, rank: number): void {
    const bottom = low >> 8, top = roundUp(high), ground = groundOf(high, rank);
    for (let column = start; column < end; column++) this.add(column, bottom, top, ground);
  }

  /** Adds a span. Most land in an empty column or merge with its highest span alone, and those stay in line here. */
  add(column: number, bottom: number, top: number, ground: number): void {
    const spans = this.spans, at = column * SPAN_STRIDE, below = spans[at + BELOW];
    if (below === EMPTY) {
      spans[at + BOTTOM] = bottom;
      spans[at + TOP] = top;
      spans[at + GROUND] = ground;
      spans[at + BELOW] = LOWEST;
      return;
    }
    const oldBottom = spans[at + BOTTOM], oldTop = spans[at + TOP];
    if (bottom > oldTop || top < oldBottom || (bottom < oldBottom && below !== LOWEST)) {
      return this.#insert(at, bottom, top, ground);
    }
    spans[at + BOTTOM] = Math.min(bottom, oldBottom);
    spans[at + TOP] = Math.max(top, oldTop);
    spans[at + GROUND] = winner(ground, spans[at + GROUND]);
  }

  /** Adds a span anywhere in the list that starts at `at`. */
  #insert(at: number, bottom: number, top: number, ground: number): void {
    let spans = this.spans;
    for (; top < spans[at + BOTTOM] && spans[at + BELOW] !== LOWEST; this.steps++) at = spans[at + BELOW];
    if (top < spans[at + BOTTOM]) {
      const added = this.#create(bottom, top, ground, LOWEST);
      this.spans[at + BELOW] = added;
      return;
    }
    if (bottom > spans[at + TOP]) {
      // The old span moves down the list, so that no link to this place has to change.
      const moved = this.#create(spans[at + BOTTOM], spans[at + TOP], spans[at + GROUND], spans[at + BELOW]);
      spans = this.spans;
      spans[at + BELOW] = moved;
    } else {
      top = Math.max(top, spans[at + TOP]);
      bottom = Math.min(bottom, spans[at + BOTTOM]);
      ground = winner(ground, spans[at + GROUND]);
      for (let next = spans[at + BELOW]; next !== LOWEST && spans[next + TOP] >= bottom; next = spans[at + BELOW]) {
        bottom = Math.min(bottom, spans[next + BOTTOM]);
        ground = winner(ground, spans[next + GROUND]);
        spans[at + BELOW] = spans[next + BELOW];
        spans[next + BELOW] = this.#free;
        this.#free = next;
      }
    }
    spans[at + BOTTOM] = bottom;
    spans[at + TOP] = top;
    spans[at + GROUND] = ground;
  }

  #create(bottom: number, top: number, ground: number, below: number): number {
    let at = this.#free;
    if (at !== LOWEST) {
      this.#free = this.spans[at + BELOW];
    } else {
      at = this.#end;
      this.#end += SPAN_STRIDE;
      if (this.#end > this.spans.length) this.#grow();
    }
    const spans = this.spans;
    spans[at + BOTTOM] = bottom;
    spans[at + TOP] = top;
    spans[at + GROUND] = ground;
    spans[at + BELOW] = below;
    return at;
  }

  #grow(): void {
    this.#work.require("tileSpans", this.#end / SPAN_STRIDE - this.size * this.size, "spans");
    this.spans = this.#work.grow(this.spans, this.#end);
  }
}

/** A solid span, as `forEachSolid` shows it. */
export interface SolidSpan {
  /** Its column along X, from the field's low corner. */
  readonly x: number;
  /** Its column along Z. */
  readonly z: number;
  /** Its bottom, in cell heights from the origin. */
  readonly bottom: number;
  /** Its top. */
  readonly top: number;
  /** The area of its highest face that is not too steep; undefined where it has none. */
  readonly area: number | undefined;
}

/** Visits every solid span, each column's from the highest down. */
export function forEachSolid({ size, spans }: Heightfield, visit: (span: SolidSpan) => void): void {
  for (let column = 0; column < size * size; column++) {
    if (spans[column * SPAN_STRIDE + BELOW] === EMPTY) continue;
    const x = column % size, z = (column - x) / size;
    for (let at = column * SPAN_STRIDE; at !== LOWEST; at = spans[at + BELOW]) {
      const area = spans[at + GROUND] === NO_GROUND ? undefined : spans[at + GROUND] & BLOCKED_RANK - 1;
      visit({ x, z, bottom: spans[at + BOTTOM], top: spans[at + TOP], area });
    }
  }
}
