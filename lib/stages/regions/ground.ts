import type { Workspace } from "../workspace.ts";
import type { RegionField } from "./regions.ts";

/** What `floorNear` gives where the region has no cell near. */
export const NO_FLOOR = 0x10_0000;

/** The farthest that `floorNear` looks, in cells, however far walls may stray. */
const MAX_REACH = 16;

/**
 * The floor of a region at a cell of the tile, or at the nearest of its cells: simplified walls overhang them a little.
 * A region has one span to a column at most, so this cannot land on another storey.
 */
export function floorNear(field: RegionField, region: number, x: number, z: number, work: Workspace): number {
  let floor = floorAt(field, region, x, z, work);
  if (floor !== NO_FLOOR) return floor;
  const reach = Math.min(MAX_REACH, Math.ceil(field.def.cells.maxEdgeError) + 2);
  for (let out = 1; out <= reach; out++) {
    // Round the square at this distance, from the middle of its sides toward its corners.
    for (let side = 0; side <= out; side = side > 0 ? -side : 1 - side) {
      floor = floorAt(field, region, x - out, z + side, work);
      if (floor === NO_FLOOR) floor = floorAt(field, region, x + out, z + side, work);
      if (floor === NO_FLOOR) floor = floorAt(field, region, x + side, z - out, work);
      if (floor === NO_FLOOR) floor = floorAt(field, region, x + side, z + out, work);
      if (floor !== NO_FLOOR) return floor;
    }
  }
  return NO_FLOOR;
}

function floorAt(field: RegionField, id: number, x: number, z: number, work: Workspace): number {
  const { def: { tileCells }, border, size, first, region } = field;
  if (x < 0 || z < 0 || x >= tileCells || z >= tileCells) return NO_FLOOR;
  const column = (z + border) * size + x + border, start = first[column], end = first[column + 1];
  work.spend(1 + end - start);
  for (let span = start; span < end; span++) if (region[span] === id) return field.floor[span];
  return NO_FLOOR;
}
