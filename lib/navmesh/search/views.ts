/**
 * A view is what a root sees of one polygon: all that lies between two rays, both included. A ray of no length bounds
 * nothing. Rays run through corners, so for a root on a corner every test against them is exact.
 *
 * Views are rows of one table that every search uses again, and a view is the index at which its row starts.
 */

import { cross, EPSILON, norm, type Place } from "../plane.ts";
import { withRoom } from "./table.ts";

/** The columns of a view's row. search.ts repeats them: change both together. */
export const enum In {
  RIGHT_X,
  RIGHT_Z,
  LEFT_X,
  LEFT_Z,
  /** The index of its root. */
  ROOT,
  /** The view one polygon nearer to the root, or -1 where the root is in this polygon. */
  PARENT,
  /** The edge that it looks in through; without a parent, any edge of the polygon. */
  ENTRY,
  /** What a cell of the way costs. */
  RATE,
  WIDTH,
}

const KEPT_ROWS = 1 << 13;

let keptTable: Float64Array | undefined;

export class Views {
  /** Replaced when it grows. */
  table: Float64Array = keptTable ??= new Float64Array(KEPT_ROWS * In.WIDTH);
  length = 0;

  add(
    root: number,
    parent: number,
    entry: number,
    rate: number,
    rightX: number,
    rightZ: number,
    leftX: number,
    leftZ: number,
  ): number {
    const view = this.length;
    if (view === this.table.length) this.table = withRoom(this.table, view + In.WIDTH);
    const { table } = this;
    table[view + In.RIGHT_X] = rightX;
    table[view + In.RIGHT_Z] = rightZ;
    table[view + In.LEFT_X] = leftX;
    table[view + In.LEFT_Z] = leftZ;
    table[view + In.ROOT] = root;
    table[view + In.PARENT] = parent;
    table[view + In.ENTRY] = entry;
    table[view + In.RATE] = rate;
    this.length += In.WIDTH;
    return view;
  }

  /** Whether a place of a view's polygon is in view, allowing for rounding. */
  sees(view: number, root: Place, place: Place): boolean {
    const { table } = this, x = place.x - root.x, z = place.z - root.z;
    const leftOf = (ray: number): number =>
      cross(table[ray], table[ray + 1], x, z) / (norm(table[ray], table[ray + 1]) || 1);
    return leftOf(view + In.RIGHT_X) >= -EPSILON && leftOf(view + In.LEFT_X) <= EPSILON;
  }
}
