import type { Workspace } from "../workspace.ts";
import { type Boundary, HEIGHT, POINT_STRIDE, SKIPPED, X, Z } from "./boundary.ts";
import { farthestPoint } from "./simplify.ts";

/**
 * Finds the edges that have cut across a corner of their storey.
 *
 * The traced rings do not cross. An edge and the cells' sides that it stands for enclose some ground; while no kept
 * point lies in such ground or on an edge, the simplified rings cannot cross or turn inside out either (Saalfeld).
 */
export class Untangler {
  readonly #boundary: Boundary;
  readonly #work: Workspace;
  /** The kept points by Z: row z has those from `firstInRow[z]` up to `firstInRow[z + 1]`. */
  readonly #byRow: Int32Array;
  readonly #firstInRow: Int32Array;

  constructor(boundary: Boundary, work: Workspace) {
    this.#boundary = boundary;
    this.#work = work;
    this.#byRow = work.int32(boundary.kept.length);
    this.#firstInRow = work.int32(boundary.field.def.tileCells + 3);
  }

  /** Keeps one more point in every such edge. Tells whether there was any. */
  refine(): boolean {
    const boundary = this.#boundary, { firstPoint } = boundary;
    let refined = false;
    this.#sortByRow();
    for (let ring = 0; ring + 1 < firstPoint.length; ring++) {
      for (let from = firstPoint[ring], to: number; from < firstPoint[ring + 1] - 1; from = to) {
        to = boundary.nextKept(from);
        if (!this.#cutsCorner(from, to)) continue;
        boundary.keep(farthestPoint(boundary.points, from, to, 0));
        refined = true;
      }
    }
    return refined;
  }

  #sortByRow(): void {
    const { points, kept } = this.#boundary, next = this.#firstInRow.fill(0);
    this.#work.spend(kept.length);
    for (let point = 0; point < kept.length; point++) {
      if (kept[point] !== SKIPPED) next[points[point * POINT_STRIDE + Z] + 2]++;
    }
    for (let row = 2; row < next.length; row++) next[row] += next[row - 1];
    for (let point = 0; point < kept.length; point++) {
      if (kept[point] !== SKIPPED) this.#byRow[next[points[point * POINT_STRIDE + Z] + 1]++] = point;
    }
  }

  #cutsCorner(from: number, to: number): boolean {
    const boundary = this.#boundary, { points, kept } = boundary;
    const ax = points[from * POINT_STRIDE + X], az = points[from * POINT_STRIDE + Z];
    const dx = points[to * POINT_STRIDE + X] - ax, dz = points[to * POINT_STRIDE + Z] - az;
    if (Math.abs(dx) === to - from || Math.abs(dz) === to - from) return false;

    let minX = Math.min(0, dx), maxX = Math.max(0, dx), minZ = Math.min(0, dz), maxZ = Math.max(0, dz);
    let minAside = 0, maxAside = 0, low = kept[from], high = low;
    for (let at = from * POINT_STRIDE; at < to * POINT_STRIDE; at += POINT_STRIDE) {
      const x = points[at + X] - ax, z = points[at + Z] - az, aside = x * dz - z * dx;
      minX = Math.min(minX, x), maxX = Math.max(maxX, x), minZ = Math.min(minZ, z), maxZ = Math.max(maxZ, z);
      minAside = Math.min(minAside, aside), maxAside = Math.max(maxAside, aside);
      low = Math.min(low, points[at + HEIGHT]), high = Math.max(high, points[at + HEIGHT]);
    }

    const start = this.#firstInRow[az + minZ], end = this.#firstInRow[az + maxZ + 1];
    const storey = boundary.field.def.cells.agentHeight, region = boundary.regionOf(from);
    this.#work.spend(end - start);
    for (let i = start; i < end; i++) {
      const point = this.#byRow[i], x = points[point * POINT_STRIDE + X] - ax;
      if (x < minX || x > maxX) continue;
      const z = points[point * POINT_STRIDE + Z] - az, aside = x * dz - z * dx;
      if (aside < minAside || aside > maxAside || (x === 0 && z === 0) || (x === dx && z === dz)) continue;
      const elsewhere = kept[point] <= low - storey || kept[point] >= high + storey;
      if (elsewhere && boundary.regionOf(point) !== region) continue;
      const along = x * dx + z * dz;
      if (aside === 0 && along > 0 && along < dx * dx + dz * dz) return true;
      if (this.#encloses(from, to, ax + x, az + z)) return true;
    }
    return false;
  }

  /** Whether the points from `from` to `to`, closed by their edge, pass through (x, z) or cross a ray from it oddly. */
  #encloses(from: number, to: number, x: number, z: number): boolean {
    const { points } = this.#boundary;
    let inside = false;
    this.#work.spend(to - from);
    for (let b = from * POINT_STRIDE, a = to * POINT_STRIDE; b <= to * POINT_STRIDE; a = b, b += POINT_STRIDE) {
      const az = points[a + Z] - z, bz = points[b + Z] - z;
      if (bz === 0 && points[b + X] === x) return true;
      if (az > 0 === bz > 0) continue;
      if ((points[a + X] - x) * bz - (points[b + X] - x) * az > 0 === bz > 0) inside = !inside;
    }
    return inside;
  }
}
