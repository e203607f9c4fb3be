/** Finds where the portals of two tiles meet. Each may cut the side into edges of its own, so they match by cell. */

import { inCells } from "../base/units.ts";
import { PORTAL, type Tile } from "../tile/tile.ts";

/** The step to the next tile across each side. */
export const SIDE_X: readonly number[] = [-1, 0, 1, 0], SIDE_Z: readonly number[] = [0, 1, 0, -1];

/** A stretch over which two portals meet. */
export interface Joint {
  /** The corner at which the first tile's portal starts. */
  readonly corner: number;
  /** Its ends along the side, in cells, with `from < to`. */
  readonly from: number;
  to: number;
}

// A cell of a portal is one exact double, so that a plain numeric sort orders them by cell and then by height:
// (cell * HEIGHTS + height) * CORNERS + corner. HEIGHTS is so large that no tolerance reaches the next cell's.
const HEIGHTS = 1 << 20, CORNERS = 1 << 18, MAX_TOLERANCE = 1 << 17;

/**
 * The joints on a side of `tile`. Seen from `other` they are the same stretches in the same order, so the index of a
 * joint leads across it. A cell of a portal joins one other at most.
 */
export function findJoints(tile: Tile, side: number, other: Tile): Joint[] {
  const ours = portalCells(tile, side), theirs = portalCells(other, side ^ 2), tolerance = heightTolerance(tile);
  const joints: Joint[] = [], latest = new Map<number, Joint>();
  for (let i = 0, j = 0; i < ours.length && j < theirs.length;) {
    const level = Math.floor(ours[i] / CORNERS), otherLevel = Math.floor(theirs[j] / CORNERS);
    if (level < otherLevel - tolerance) i++;
    else if (otherLevel < level - tolerance) j++;
    else {
      const corner = ours[i++] - level * CORNERS, pair = corner * CORNERS + theirs[j++] - otherLevel * CORNERS;
      const cell = Math.round(level / HEIGHTS), joint = latest.get(pair);
      if (joint?.to === cell) joint.to++;
      else latest.set(pair, joints[joints.push({ corner, from: cell, to: cell + 1 }) - 1]);
    }
  }
  return joints;
}

/**
 * Tiles of one bake hold equal heights. Those from before and after an edit may differ by a step, but by less than half
 * of the agent's height, so that no floor can match two storeys.
 */
function heightTolerance({ agent, grid }: Tile): number {
  const step = Math.floor(inCells(agent.stepHeight, grid.cellHeight));
  const height = Math.max(1, Math.ceil(inCells(agent.height, grid.cellHeight)));
  return Math.min(step, Math.floor((height - 1) / 2), MAX_TOLERANCE);
}

function portalCells({ polygons }: Tile, side: number): Float64Array {
  const { vertices, firstCorner, corners, neighbours, portalHeights } = polygons, cells: number[] = [];
  for (let p = 0, corner = 0, passed = 0; corner < corners.length; corner++) {
    if (corner === firstCorner[p + 1]) p++;
    if (neighbours[corner] > PORTAL) continue;
    const portalSide = PORTAL - neighbours[corner], axis = portalSide & 1 ? 0 : 2;
    const next = corner + 1 < firstCorner[p + 1] ? corner + 1 : firstCorner[p];
    const start = vertices[corners[corner] * 3 + axis], end = vertices[corners[next] * 3 + axis];
    const length = Math.abs(end - start);
    for (let i = 0; portalSide === side && i < length; i++) {
      const cell = start < end ? start + i : start - 1 - i;
      cells.push((cell * HEIGHTS + portalHeights[passed + i]) * CORNERS + corner);
    }
    passed += length;
  }
  return new Float64Array(cells).sort();
}
