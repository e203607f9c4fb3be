import type { TileCoord, Vec3 } from "../base/types.ts";
import { checkPoint } from "./checks.ts";
import { spotOn } from "./ground.ts";
import { contains, meshOf, type Polygon, type Spot } from "./mesh.ts";
import { between, clamp, distance, gap, nearestShare, norm, type Place } from "./plane.ts";
import { allows, makeQuery, type Query } from "./query.ts";
import { getAt, valuesOf } from "./tile-map.ts";
import type { GroundPoint, NavMesh, QueryOptions } from "./types.ts";
import { type Position, type Slot, tileIndex, toPoint, toPosition } from "./world.ts";

/** Of two floors within a step, the nearer wins by this share of its distance. */
const TIE_BREAK = 1e-6;

/**
 * The ground nearest to a point, within `halfExtents` of it. Ground straight above or below counts as a step nearer than
 * it is, so that a point over a slope or a stair drops straight down.
 */
export function findNearest(navMesh: NavMesh, point: Vec3, options?: QueryOptions): GroundPoint | undefined {
  const query = makeQuery(navMesh, options), spot = locate(query, point, "point");
  return spot && { point: toPoint(query.world.settings, spot), area: spot.polygon.area };
}

/** The height of the ground that `findNearest` finds. */
export function heightAt(navMesh: NavMesh, point: Vec3, options?: QueryOptions): number | undefined {
  return locate(makeQuery(navMesh, options), point, "point")?.y;
}

/** Checks a caller's point and finds its ground, among the polygons that pass `accepts`. */
export function locate(
  query: Query,
  point: Vec3,
  name: string,
  accepts?: (polygon: Polygon) => unknown,
): Spot | undefined {
  const { world, reach: [reachX, reachY, reachZ] } = query, { settings } = world, { cellSize, tileCells } = settings;
  const target = toPosition(settings, checkPoint(point, name)), { x, y, z } = target;
  const cellsTo = (tile: TileCoord): number =>
    norm(gap(x - tile.x * tileCells, 0, tileCells), gap(z - tile.z * tileCells, 0, tileCells));
  let nearest: Spot | undefined, least = Infinity; // in cells
  for (const slot of slotsInReach(query, target).sort((a, b) => cellsTo(a) - cellsTo(b))) {
    if (cellsTo(slot) > Math.min(least, reachX + reachZ)) break;
    for (const polygon of meshOf(world, slot).polygons) {
      if (
        gap(x, polygon.minX, polygon.maxX) > Math.min(least, reachX) ||
        gap(z, polygon.minZ, polygon.maxZ) > Math.min(least, reachZ) ||
        gap(y, polygon.minY, polygon.maxY) > reachY || !allows(query, polygon.area) || accepts && !accepts(polygon)
      ) continue;
      const over = contains(polygon, target), place = over ? target : nearestOnRim(polygon, target, reachX, reachZ);
      if (!place || distance(place, target) >= least) continue;
      const spot = spotOn(polygon, place), rise = Math.abs(spot.y - y);
      const cells = over
        ? Math.max(rise - settings.agent.stepHeight, rise * TIE_BREAK) / cellSize
        : norm(distance(place, target), rise / cellSize);
      if (rise <= reachY && cells < least) nearest = spot, least = cells;
    }
  }
  return nearest;
}

/** The tiles in reach, or all of them where that is the shorter list. */
function slotsInReach({ world: { settings, slots, tileCount }, reach }: Query, { x, z }: Position): Slot[] {
  const minX = tileIndex(settings, x - reach[0]), columns = tileIndex(settings, x + reach[0]) - minX + 1;
  const minZ = tileIndex(settings, z - reach[2]), count = columns * (tileIndex(settings, z + reach[2]) - minZ + 1);
  const found: Slot[] = [];
  if (count > tileCount + 4) return valuesOf(slots);
  for (let i = 0; i < count; i++) {
    const slot = getAt(slots, minX + i % columns, minZ + Math.floor(i / columns));
    if (slot) found.push(slot);
  }
  return found;
}

/** Seen from above, the nearest place of a polygon's rim that lies in reach. */
function nearestOnRim(polygon: Polygon, target: Position, reachX: number, reachZ: number): Place | undefined {
  let nearest: Place | undefined, least = Infinity;
  for (const edge of polygon.edges) {
    const x = target.x - edge.x, z = target.z - edge.z, dx = edge.next.x - edge.x, dz = edge.next.z - edge.z;
    // The shares of the edge that are in reach. Along an axis that it does not move on, they are all or none.
    const x0 = (x - reachX) / dx, x1 = (x + reachX) / dx, z0 = (z - reachZ) / dz, z1 = (z + reachZ) / dz;
    const from = Math.max(0, Math.min(x0, x1), Math.min(z0, z1)), to = Math.min(1, Math.max(x0, x1), Math.max(z0, z1));
    const share = clamp(nearestShare(edge, edge.next, target), from, to), cells = norm(dx * share - x, dz * share - z);
    if (from <= to && cells < least) nearest = between(edge, edge.next, share), least = cells;
  }
  return nearest;
}
