import type { Workspace } from "../workspace.ts";

/** Subcells to a cell. */
const CELL = 256;

/**
 * A triangle cut into slices a cell thick along one axis, u, with the range that it spans in each along another, v.
 * Rows' ranges of X give the cells that it covers; rows' and columns' ranges of Y bound its height in them.
 */
export class Slices {
  /** By slice, from the first that was asked for: the ends of the range, to the nearest subcell. */
  readonly lows: Int32Array;
  readonly highs: Int32Array;
  readonly #triangles: Int32Array;
  readonly #u: number;
  readonly #v: number;

  /** The axes are 0 for X, 1 for Y and 2 for Z. */
  constructor(triangles: Int32Array, u: number, v: number, most: number, work: Workspace) {
    this.lows = work.int32(most), this.highs = work.int32(most);
    this.#triangles = triangles, this.#u = u, this.#v = v;
  }

  /**
   * Measures `count` slices, from the cell `first` on, of the triangle at an offset. It must have some extent along u.
   * With its corners a, b, c in order of u, a slice's range is spanned by the points where its two planes cut the long
   * edge a-c and the short edges, and by b where b lies inside it.
   */
  cut(at: number, first: number, count: number): void {
    const t = this.#triangles, { lows, highs } = this, toV = this.#v - this.#u;
    let a = at + this.#u, b = a + 3, c = a + 6, swap: number;
    if (t[a] > t[b]) swap = a, a = b, b = swap;
    if (t[b] > t[c]) swap = b, b = c, c = swap;
    if (t[a] > t[b]) swap = a, a = b, b = swap;
    const au = t[a], bu = t[b], cu = t[c], av = t[a + toV], bv = t[b + toV], cv = t[c + toV];
    const long = (cv - av) / (cu - au), early = (bv - av) / (bu - au || 1), late = (cv - bv) / (cu - bu || 1);

    let line = first * CELL | 0, u = Math.max(line, au);
    let onLong = along(av, u - au, long), onShort = along(bv, u - bu, u < bu ? early : late);
    for (let i = 0; i < count; i++) {
      let low = Math.min(onLong, onShort), high = Math.max(onLong, onShort);
      const next = Math.min(line = line + CELL | 0, cu);
      if (u < bu && bu < next) low = Math.min(low, bv), high = Math.max(high, bv);
      u = next;
      onLong = along(av, u - au, long), onShort = along(bv, u - bu, u < bu ? early : late);
      lows[i] = Math.min(low, onLong, onShort);
      highs[i] = Math.max(high, onLong, onShort);
    }
  }
}

/** Rounding the change alone makes the result the same wherever on the grid the triangle lies. */
function along(v: number, distance: number, slope: number): number {
  return v + (Math.floor(distance * slope + 0.5) | 0) | 0;
}
