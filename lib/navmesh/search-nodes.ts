/** The nodes of a path search, and the geometry of a cone of sight. */

import type { Hop } from "./links.ts";
import type { Edge, Polygon } from "./mesh.ts";
import { cross, EPSILON, type Place } from "./plane.ts";

/** A place where a path may bend: the start, a corner, a point where the cost changes, a link's end, or the goal. */
export class Root implements Place {
  constructor(
    readonly x: number,
    readonly z: number,
    /** The cost of the path to here, in cells. */
    readonly cost: number,
    readonly polygon: Polygon,
    /** The view that saw this root, or saw the start of its `hop`. The start has none. */
    readonly seenIn: View | undefined,
    /** The corner that it stands on. */
    readonly corner: Edge | undefined,
    /** Which way a path must bend round that corner: 1 is left and -1 right. With 0 it may leave in any direction. */
    readonly turn: number,
    readonly hop: Hop | undefined,
  ) {}
}

/**
 * What a root sees of one polygon: all that lies between two rays, both included. A ray of no length bounds nothing.
 * Rays run through corners, so for a root on a corner every test against them is exact.
 */
export class View {
  /** A path that reaches the entry's start, or its end, for less than this beats the root all over the view. */
  startBeats = -Infinity;
  endBeats = -Infinity;

  constructor(
    readonly root: Root,
    readonly polygon: Polygon,
    /** The view one polygon nearer to the root, and the edge between them; neither where the root is in this one. */
    readonly parent: View | undefined,
    readonly entry: Edge | undefined,
    readonly rightX: number,
    readonly rightZ: number,
    readonly leftX: number,
    readonly leftZ: number,
  ) {}

  /** Whether a place of the polygon is in view, allowing for rounding. */
  sees(place: Place): boolean {
    const { root, rightX, rightZ, leftX, leftZ } = this, x = place.x - root.x, z = place.z - root.z;
    return cross(rightX, rightZ, x, z) >= -EPSILON * (Math.abs(rightX) + Math.abs(rightZ)) &&
      cross(x, z, leftX, leftZ) >= -EPSILON * (Math.abs(leftX) + Math.abs(leftZ));
  }
}
