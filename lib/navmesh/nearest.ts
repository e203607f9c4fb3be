import type { TileCoord, Vec3 } from "../base/types.ts";
import type { Tile } from "../tile/tile.ts";
import { bucketIndex, BUCKETS } from "./build-mesh.ts";
import { checkPoint } from "./checks.ts";
import { spotOn } from "./ground.ts";
import { contains, meshOf, type Patch, type Polygon, type Spot } from "./mesh.ts";
import { between, clamp, EPSILON, gap, nearestShare, norm, type Place } from "./plane.ts";
import { allows, makeQuery, type Query } from "./query.ts";
import { getAt, valuesOf } from "./tile-map.ts";
import type { GroundPoint, NavMesh, QueryOptions } from "./types.ts";
import { type Position, type Slot, tileIndex, toPoint, toPosition } from "./world.ts";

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

/** Checks a caller's point and finds its ground, in those tiles alone that pass `accepts`. */
export function locate(query: Query, point: Vec3, name: string, accepts?: (tile: Tile) => boolean): Spot | undefined {
  const { settings, slots } = query.world, target = toPosition(settings, checkPoint(point, name));
  const nearest = new Nearest(query, target);
  // The target's own tile most often has ground so near that no other needs a look.
  const home = getAt(slots, tileIndex(settings, target.x), tileIndex(settings, target.z));
  if (home && (!accepts || accepts(home.tile))) nearest.offerTile(home);
  for (const slot of nearest.slotsInReach()) {
    if (slot !== home && (!accepts || accepts(slot.tile))) nearest.offerTile(slot);
  }
  return nearest.spot;
}

/** Of two floors within a step, the nearer wins by this share of its distance. */
const TIE_BREAK = 1e-6;

/** Keeps the nearest ground of all that it is offered. */
export class Nearest {
  spot: Spot | undefined;
  /** The distance to `spot` in meters, less the step where it lies straight above or below. */
  distance = Infinity;

  constructor(readonly query: Query, readonly target: Position) {}

  /** The tiles that may hold nearer ground. */
  slotsInReach(): Slot[] {
    const { world: { settings, slots, tileCount }, reachX, reachZ } = this.query, { x, z } = this.target;
    const dx = this.#within(reachX), dz = this.#within(reachZ);
    const minX = tileIndex(settings, x - dx), maxX = tileIndex(settings, x + dx);
    const minZ = tileIndex(settings, z - dz), maxZ = tileIndex(settings, z + dz);
    const columns = maxX - minX + 1, count = columns * (maxZ - minZ + 1), found: Slot[] = [];
    if (count > Math.max(tileCount, 9)) return valuesOf(slots).sort((a, b) => this.#cellsTo(a) - this.#cellsTo(b));
    for (let i = 0; i < count; i++) {
      const slot = getAt(slots, minX + i % columns, minZ + Math.floor(i / columns));
      if (slot) found.push(slot);
    }
    return count > 9 ? found.sort((a, b) => this.#cellsTo(a) - this.#cellsTo(b)) : found;
  }

  offerTile(slot: Slot): void {
    const { world, reachX, reachZ } = this.query, { tileCells } = world.settings, { x, z } = this.target;
    if (this.#cellsTo(slot) > this.#within(reachX + reachZ)) return;
    const { buckets } = meshOf(world, slot);
    const home = bucketIndex(z, slot.z, tileCells) * BUCKETS + bucketIndex(x, slot.x, tileCells);
    for (const polygon of buckets[home]) {
      if (this.#mayHold(polygon, 0) && contains(polygon, this.target)) this.#offer(polygon);
    }
    if (this.distance === 0) return;
    const dx = this.#within(reachX), dz = this.#within(reachZ);
    const first = bucketIndex(x - dx, slot.x, tileCells), last = bucketIndex(x + dx, slot.x, tileCells);
    for (let row = bucketIndex(z - dz, slot.z, tileCells); row <= bucketIndex(z + dz, slot.z, tileCells); row++) {
      for (let column = first; column <= last; column++) {
        for (const polygon of buckets[row * BUCKETS + column]) this.#offer(polygon);
      }
    }
  }

  /** Takes the nearest tiles first, so that the far ones need no look. */
  offerPatches(patches: Iterable<Patch>): void {
    const sorted = Array.from(patches, ({ polygons }) => ({ polygons, cells: this.#cellsTo(polygons[0].mesh.tile) }));
    for (const { polygons, cells } of sorted.sort((a, b) => a.cells - b.cells)) {
      if (cells > this.#within(Infinity)) return;
      for (const polygon of polygons) this.#offer(polygon);
    }
  }

  #offer(polygon: Polygon): void {
    const { query, target } = this, { cellSize, agent } = query.world.settings;
    if (polygon === this.spot?.polygon || !this.#mayHold(polygon, this.distance / cellSize)) return;
    const over = contains(polygon, target), place = over ? target : this.#nearestOnRim(polygon);
    if (!place) return;
    const aside = norm(place.x - target.x, place.z - target.z) * cellSize;
    if (aside >= this.distance) return;
    const spot = spotOn(polygon, place), rise = Math.abs(spot.y - target.y);
    const distance = over ? Math.max(rise - agent.stepHeight, rise * TIE_BREAK) : norm(aside, rise);
    if (rise > query.reachY + EPSILON * cellSize || distance >= this.distance) return;
    this.spot = spot;
    this.distance = distance;
  }

  /** Whether a polygon is allowed, and its bounds lie in reach and within so many cells. */
  #mayHold(polygon: Polygon, cells: number): boolean {
    const { query, target: { x, y, z } } = this;
    return gap(x, polygon.minX, polygon.maxX) <= Math.min(cells, query.reachX) + EPSILON &&
      gap(z, polygon.minZ, polygon.maxZ) <= Math.min(cells, query.reachZ) + EPSILON &&
      gap(y, polygon.minY, polygon.maxY) <= query.reachY + EPSILON && allows(query, polygon.area);
  }

  /** Seen from above, the nearest place of a polygon's rim that lies in reach. */
  #nearestOnRim(polygon: Polygon): Place | undefined {
    const { query: { reachX, reachZ }, target } = this;
    let nearest: Place | undefined, least = Infinity;
    for (const edge of polygon.edges) {
      const x = target.x - edge.x, z = target.z - edge.z, dx = edge.next.x - edge.x, dz = edge.next.z - edge.z;
      // The shares of the edge that are in reach. Along an axis that it does not move on, they are all or none.
      const x0 = (x - reachX - EPSILON) / dx, x1 = (x + reachX + EPSILON) / dx;
      const z0 = (z - reachZ - EPSILON) / dz, z1 = (z + reachZ + EPSILON) / dz;
      const from = Math.max(0, Math.min(x0, x1), Math.min(z0, z1)),
        to = Math.min(1, Math.max(x0, x1), Math.max(z0, z1));
      if (!(from <= to)) continue;
      const share = clamp(nearestShare(edge, edge.next, target), from, to),
        cells = norm(dx * share - x, dz * share - z);
      if (cells >= least) continue;
      least = cells;
      nearest = between(edge, edge.next, share);
    }
    return nearest;
  }

  /** A reach in cells, cut down to what could beat the best so far. */
  #within(reach: number): number {
    return Math.min(reach, this.distance / this.query.world.settings.cellSize) + EPSILON;
  }

  #cellsTo({ x, z }: TileCoord): number {
    const side = this.query.world.settings.tileCells, { target } = this;
    return norm(gap(target.x - x * side, 0, side), gap(target.z - z * side, 0, side));
  }
}
