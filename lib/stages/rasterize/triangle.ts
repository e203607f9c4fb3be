import { SUBCELLS } from "../../base/units.ts";
import type { TileGeometry } from "../../level/tile-input.ts";
import { fieldCorner, HAIR } from "../frame.ts";
import type { Workspace } from "../workspace.ts";
import { BLOCKED_RANK, groundOf, roundUp, type SolidColumns, STEEP } from "./solids.ts";

/**
 * A face that rises at most this many cell heights across a cell takes its heights from its plane. That overstates a
 * cell that it only partly covers by no more than this; steeper faces are traced exactly.
 */
const GENTLE_RISE = 4;

/** Lifts every height above zero, where truncating is flooring; the half rounds to the nearest subcell. */
const LIFT = 0x80_0000, LIFT_AND_ROUND = LIFT + 0.5;

/** Turns a tile's triangles into spans, a row of cells at a time. */
export class TriangleRasterizer {
  /** Whether some face would have been walkable if it were turned over. */
  hasFacesDown = false;
  readonly #triangles: Int32Array;
  readonly #solids: SolidColumns;
  readonly #cornerX: number;
  readonly #cornerZ: number;
  readonly #maxRise: number;
  /** The lowest and highest point of a steep face in each cell of the current row. */
  readonly #lows: Float64Array;
  readonly #highs: Float64Array;

  constructor(geometry: TileGeometry, solids: SolidColumns, work: Workspace) {
    this.#triangles = geometry.triangles;
    this.#solids = solids;
    [this.#cornerX, this.#cornerZ] = fieldCorner(geometry);
    this.#maxRise = geometry.def.cells.maxRise;
    this.#lows = work.float64(solids.size).fill(Infinity);
    this.#highs = work.float64(solids.size).fill(-Infinity);
  }

  /** Rasterizes the triangle at an offset of the gathered array. */
  add(at: number): void {
    const t = this.#triangles;
    const ux = t[at + 3] - t[at], uy = t[at + 4] - t[at + 1], uz = t[at + 5] - t[at + 2];
    const vx = t[at + 6] - t[at], vy = t[at + 7] - t[at + 1], vz = t[at + 8] - t[at + 2];
    const nx = uy * vz - uz * vy, ny = uz * vx - ux * vz, nz = ux * vy - uy * vx;
    let rank = STEEP;
    if (t[at + 9] === 0) rank = BLOCKED_RANK;
    else if (ny !== 0 && this.#withinSlope(Math.sqrt(nx * nx + nz * nz), Math.abs(ny), ux, uz, vx, vz)) {
      if (ny > 0) rank = t[at + 9];
      else this.hasFacesDown = true;
    }
    let a = at, b = at + 3, c = at + 6, swap: number;
    if (t[a + 2] > t[b + 2]) swap = a, a = b, b = swap;
    if (t[b + 2] > t[c + 2]) swap = b, b = c, c = swap;
    if (t[a + 2] > t[b + 2]) swap = a, a = b, b = swap;
    this.#scan(a, b, c, nx, ny, nz, rank);
  }

  /**
   * Snapping moves a corner off its true plane by half a subcell, plus what 0.71 subcells sideways cost on the slope.
   * That tilts the face by at most twice as much over its least width, which is `flat / longest edge`.
   */
  #withinSlope(tilt: number, flat: number, ux: number, uz: number, vx: number, vz: number): boolean {
    const excess = tilt - this.#maxRise * flat;
    if (excess <= 0) return true;
    const longest = Math.max(ux * ux + uz * uz, vx * vx + vz * vz, (ux - vx) * (ux - vx) + (uz - vz) * (uz - vz));
    return excess <= (1 + 1.42 * this.#maxRise) * Math.sqrt(longest);
  }

  /**
   * Walks the rows of a triangle whose corners are in order of Z; x and z are in cells, y in subcells. In each row it
   * is a polygon with two corners on the long edge a-c, two on the short edges, and b where b lies in the row.
   */
  #scan(a: number, b: number, c: number, nx: number, ny: number, nz: number, rank: number): void {
    const t = this.#triangles, solids = this.#solids, size = solids.size;
    const ax = (t[a] - this.#cornerX) / SUBCELLS, ay = t[a + 1], az = (t[a + 2] - this.#cornerZ) / SUBCELLS;
    const bx = (t[b] - this.#cornerX) / SUBCELLS, by = t[b + 1], bz = (t[b + 2] - this.#cornerZ) / SUBCELLS;
    const cx = (t[c] - this.#cornerX) / SUBCELLS, cy = t[c + 1], cz = (t[c + 2] - this.#cornerZ) / SUBCELLS;
    let firstRow = Math.floor(az) | 0, endRow = Math.ceil(cz) | 0;
    if (firstRow === endRow) {
      // A wall on a row's line belongs to the row behind it.
      if (nz > 0) firstRow--;
      else endRow++;
    }
    firstRow = Math.max(firstRow, 0), endRow = Math.min(endRow, size);
    const perLong = cz > az ? 1 / (cz - az) : 0, perLow = bz > az ? 1 / (bz - az) : 0;
    const perHigh = cz > bz ? 1 / (cz - bz) : 0;
    const gentle = Math.abs(nx) + Math.abs(nz) <= GENTLE_RISE * Math.abs(ny) && ny !== 0;
    const riseX = gentle ? -nx / ny * SUBCELLS : 0, riseZ = gentle ? -nz / ny * SUBCELLS : 0;

    let z0 = Math.max(firstRow, az), along = (z0 - az) * perLong;
    let longX0 = ax + along * (cx - ax), longY0 = ay + along * (cy - ay);
    along = (z0 - bz) * (z0 < bz ? -perLow : perHigh);
    let shortX0 = bx + along * ((z0 < bz ? ax : cx) - bx), shortY0 = by + along * ((z0 < bz ? ay : cy) - by);
    for (let row = firstRow; row < endRow; row++) {
      const z1 = row + 1 < cz ? row + 1 : cz;
      along = (cz - z1) * perLong;
      const longX1 = cx + along * (ax - cx), longY1 = cy + along * (ay - cy);
      along = (z1 - bz) * (z1 < bz ? -perLow : perHigh);
      const shortX1 = bx + along * ((z1 < bz ? ax : cx) - bx), shortY1 = by + along * ((z1 < bz ? ay : cy) - by);
      const bent = z0 < bz && bz < z1, midX = bent ? bx : shortX0, midY = bent ? by : shortY0;

      let first = Math.floor(least(longX0, longX1, shortX0, shortX1, midX) + HAIR) | 0;
      let end = Math.ceil(most(longX0, longX1, shortX0, shortX1, midX) - HAIR) | 0;
      if (first === end && ny === 0 && nz === 0) {
        // Likewise a wall on a column's line.
        if (nx > 0) first--;
        else end++;
      }
      const narrow = end - first === 1, start = row * size;
      first = Math.max(first, 0), end = Math.min(end, size);
      solids.steps += 1 + Math.max(0, end - first);
      const low = snap(least(longY0, longY1, shortY0, shortY1, midY));
      const high = snap(most(longY0, longY1, shortY0, shortY1, midY));
      if (narrow || low === high) {
        solids.fill(start + first, start + end, low, high, rank);
      } else if (gentle) {
        const y = ay + riseX * (first - ax) + riseZ * (z0 - az), across = riseZ * (z1 - z0);
        const bottom = y + (riseX < 0 ? riseX : 0) + (across < 0 ? across : 0) + LIFT_AND_ROUND;
        const thickness = Math.abs(riseX) + Math.abs(across);
        for (let x = first; x < end; x++) {
          const lifted = bottom + (x - first) * riseX;
          const cellLow = Math.max(low, (lifted | 0) - LIFT),
            cellHigh = Math.min(high, (lifted + thickness | 0) - LIFT);
          solids.add(start + x, cellLow >> 8, roundUp(cellHigh), groundOf(cellHigh, rank));
        }
      } else {
        this.#trace(longX0, longY0, longX1, longY1);
        this.#trace(longX1, longY1, shortX1, shortY1);
        this.#trace(shortX1, shortY1, midX, midY);
        this.#trace(midX, midY, shortX0, shortY0);
        this.#trace(shortX0, shortY0, longX0, longY0);
        this.#addTraced(start, first, end, rank);
      }
      z0 = z1, longX0 = longX1, longY0 = longY1, shortX0 = shortX1, shortY0 = shortY1;
    }
  }

  /** Widens each cell's range of heights by one edge of the row's polygon. A plane's extremes lie on those edges. */
  #trace(x0: number, y0: number, x1: number, y1: number): void {
    if (x0 === x1) return;
    const lows = this.#lows, highs = this.#highs, rise = (y1 - y0) / (x1 - x0);
    const left = x0 < x1 ? x0 : x1, right = x0 < x1 ? x1 : x0;
    const first = Math.max(0, Math.floor(left + HAIR) | 0), end = Math.min(lows.length, Math.ceil(right - HAIR) | 0);
    let enter = y0 + ((first > left ? first : left) - x0) * rise;
    for (let x = first; x < end; x++) {
      const leave = y0 + ((x + 1 < right ? x + 1 : right) - x0) * rise;
      const low = rise > 0 ? enter : leave, high = rise > 0 ? leave : enter;
      if (low < lows[x]) lows[x] = low;
      if (high > highs[x]) highs[x] = high;
      enter = leave;
    }
  }

  /** Adds the spans that tracing found, and clears them for the next row. */
  #addTraced(start: number, first: number, end: number, rank: number): void {
    const lows = this.#lows, highs = this.#highs;
    for (let x = first; x < end; x++) {
      if (lows[x] > highs[x]) continue;
      const high = snap(highs[x]);
      this.#solids.add(start + x, snap(lows[x]) >> 8, roundUp(high), groundOf(high, rank));
      lows[x] = Infinity;
      highs[x] = -Infinity;
    }
  }
}

/** The nearest whole subcell, so that a height which is exact on paper does not round up by a double's last bit. */
function snap(height: number): number {
  return (height + LIFT_AND_ROUND | 0) - LIFT;
}

// Math.min and Math.max of doubles look for NaN and -0, which makes them several times slower than these.
function least(a: number, b: number, c: number, d: number, e: number): number {
  const ab = a < b ? a : b, cd = c < d ? c : d, four = ab < cd ? ab : cd;
  return four < e ? four : e;
}

function most(a: number, b: number, c: number, d: number, e: number): number {
  const ab = a > b ? a : b, cd = c > d ? c : d, four = ab > cd ? ab : cd;
  return four > e ? four : e;
}
