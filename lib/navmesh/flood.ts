/** Tells what is joined to what, a patch at a time. A tile has few patches, so this is far cheaper than a search. */

import { Heap } from "./heap.ts";
import { hopsOn, isOpen, type Way } from "./links.ts";
import { across, type Edge, type Patch, type Polygon } from "./mesh.ts";
import { norm, type Place } from "./plane.ts";
import { passage, type Query } from "./query.ts";
import { SIDE_X, SIDE_Z } from "./seams.ts";
import { isUnloaded, type World } from "./world.ts";

export function patchOf(polygon: Polygon): Patch {
  if (polygon.patch) return polygon.patch;
  // Each patch grows from its first polygon, so that its order does not depend on which query came first.
  for (const seed of polygon.mesh.polygons) if (!seed.patch) growPatch(seed);
  return polygon.patch!;
}

function growPatch(seed: Polygon): void {
  const patch: Patch = seed.patch = { polygons: [seed], exits: [], thinned: false };
  for (const member of patch.polygons) {
    for (const edge of member.edges) {
      const beyond = edge.twin?.polygon;
      if (beyond?.area !== seed.area) {
        if (beyond || edge.side >= 0) patch.exits.push(edge);
      } else if (!beyond.patch) {
        beyond.patch = patch;
        patch.polygons.push(beyond);
      }
    }
  }
}

/** Which patches of the next tile an exit leads to depends on that tile alone, so the answer holds as long as the mesh. */
function exitsOf(world: World, patch: Patch): Edge[] {
  if (patch.thinned) return patch.exits;
  const byGoal = new Map(patch.exits.map((edge) => {
    const twin = across(world, edge);
    return [twin ? patchOf(twin.polygon) : edge.side, edge];
  }));
  patch.thinned = true;
  return patch.exits = [...byGoal.values()];
}

/** Gathers the patches that a polygon leads to, or those that lead to it. It takes tiles near `towards` first. */
export class Flood {
  readonly patches = new Set<Patch>();
  /** Whether some way on from these patches is not loaded. */
  meetsUnloaded = false;
  /** Whether every patch has been found. */
  done = false;
  /** How many cells farther from `towards` the latest tile was than the nearest so far. */
  retreat = 0;
  #nearest = Infinity;
  readonly #frontier = new Heap<Patch>();

  constructor(readonly query: Query, from: Polygon, readonly towards: Place, readonly way: Way) {
    this.#add(from);
  }

  /** Follows the ways out of one more patch. */
  step(): void {
    const { query } = this, { world } = query, patch = this.#frontier.pop();
    if (!patch) return void (this.done = true);
    this.#nearest = Math.min(this.#nearest, this.#frontier.key);
    this.retreat = this.#frontier.key - this.#nearest;
    const { tile } = patch.polygons[0].mesh;
    for (const edge of exitsOf(world, patch)) {
      const twin = passage(query, edge), { side } = edge;
      if (twin) this.#add(twin.polygon);
      else if (side >= 0) this.meetsUnloaded ||= isUnloaded(world, tile.x + SIDE_X[side], tile.z + SIDE_Z[side]);
    }
    if (tile.links.length === 0) return;
    for (const hop of patch.polygons.flatMap((polygon) => hopsOn(world, polygon))) {
      if (!hop[this.way] || !isOpen(query, hop)) continue;
      if (hop.there) this.#add(hop.there.polygon);
      this.meetsUnloaded ||= hop.unloaded;
    }
  }

  #add(polygon: Polygon): void {
    const patch = patchOf(polygon), { x, z, grid: { tileCells } } = polygon.mesh.tile, { towards } = this;
    if (this.patches.has(patch)) return;
    this.patches.add(patch);
    this.#frontier.push(norm((x + 0.5) * tileCells - towards.x, (z + 0.5) * tileCells - towards.z), patch);
  }
}
