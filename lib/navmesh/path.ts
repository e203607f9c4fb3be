import type { Vec3 } from "../base/types.ts";
import { Flood, patchOf } from "./flood.ts";
import type { Spot } from "./mesh.ts";
import { locate, Nearest } from "./nearest.ts";
import { pathTo } from "./path-points.ts";
import { between, clamp, cross, nearestShare } from "./plane.ts";
import { makeQuery, type Query } from "./query.ts";
import { Root, type View } from "./search-nodes.ts";
import { Search } from "./search.ts";
import type { NavMesh, Path, QueryOptions } from "./types.ts";
import { isUnloaded, type Position, tileIndex, toPosition } from "./world.ts";

/** Most searches end within this many nodes. One that does not first makes sure that its goal can be reached. */
const TRUSTED_NODES = 256;

/** The hunt for the ground nearest to a goal out of reach takes in this many patches, and more only near the goal. */
const THOROUGH_PATCHES = 512;

/**
 * The cheapest path between two points. Where all costs are equal it is within 0.4% of the shortest, seen from above.
 * If the goal cannot be reached, the path is partial and ends on the ground nearest to it that can.
 *
 * @example
 * ```ts
 * import { applyEvent, bakeRegion, createNavMesh, findPath, prepareLevel } from "@navkiln/navkiln";
 *
 * const level = prepareLevel({ outlines: [{ ring: [[0, 0], [0, 20], [60, 20], [60, 0]] }] });
 * let navMesh = createNavMesh();
 * for await (const event of bakeRegion(level)) navMesh = applyEvent(navMesh, event);
 * console.log(findPath(navMesh, [5, 0, 5], [55, 0, 15]).points); // [[5, 0, 5], [55, 0, 15]]
 * ```
 */
export function findPath(navMesh: NavMesh, from: Vec3, to: Vec3, options?: QueryOptions): Path {
  const query = makeQuery(navMesh, options), { world } = query, { settings } = world;
  const start = locate(query, from, "from"), goal = locate(query, to, "to");
  if (!start) return noPath("start");
  if (goal) return pathBetween(query, start, goal);
  const target = toPosition(settings, to);
  const awaited = world.listed && isUnloaded(world, tileIndex(settings, target.x), tileIndex(settings, target.z));
  if (!awaited) return noPath("end");
  return pathTowards(start, new Flood(query, start.polygon, target, "outgoing"), target, () => true);
}

function noPath(reason: Path["reason"]): Path {
  return { status: "none", reason, points: [], length: 0, links: [] };
}

function pathBetween(query: Query, start: Spot, goal: Spot): Path {
  const search = new Search(query, start, goal);
  search.run(Math.min(TRUSTED_NODES, query.maxNodes));
  if (search.arrival || search.nodes > query.maxNodes) return finish(search, start, undefined);

  // Flooding from both ends in turn costs no more than twice the smaller of their islands.
  const forward = new Flood(query, start.polygon, goal, "outgoing");
  const backward = new Flood(query, goal.polygon, start, "incoming");
  while (!forward.done && !backward.done) {
    if (forward.patches.has(patchOf(goal.polygon)) || backward.patches.has(patchOf(start.polygon))) {
      return finish(search, start, undefined);
    }
    forward.step();
    backward.step();
  }
  return pathTowards(start, forward, goal, () => {
    while (!backward.done && !backward.meetsUnloaded) backward.step();
    return backward.meetsUnloaded;
  });
}

/** The path to the ground nearest to a target out of reach. `mayOpen` tells if unloaded tiles could lead to it. */
function pathTowards(start: Spot, forward: Flood, target: Position, mayOpen: () => boolean): Path {
  const { query } = forward, nearby = query.world.settings.tileCells * 2;
  while (!forward.done && (forward.patches.size < THOROUGH_PATCHES || forward.retreat < nearby)) forward.step();
  const hopeful = (forward.meetsUnloaded || !forward.done) && mayOpen();
  while (hopeful && !forward.done && !forward.meetsUnloaded) forward.step();

  const nearest = new Nearest({ ...query, reachX: Infinity, reachY: Infinity, reachZ: Infinity }, target);
  nearest.offerPatches(forward.patches);
  const reason = hopeful && forward.meetsUnloaded ? "unloaded" : "unreachable";
  return finish(new Search(query, start, nearest.spot!), start, reason);
}

/** Runs a search whose goal can be reached. `reason` says why that goal is not the caller's. */
function finish(search: Search, start: Spot, reason: Path["reason"]): Path {
  const { maxNodes, world: { settings } } = search.query;
  if (search.nodes <= maxNodes) search.run(maxNodes);
  const { arrival, closest, goal } = search;
  return pathTo(settings, start, arrival ?? (closest && stopAt(closest, goal)), arrival ? reason : reason ?? "limit");
}

/** The place nearest to the goal on the part of a view's entry that is in view. */
function stopAt(view: View, goal: Spot): Root {
  const { root, polygon } = view, left = view.entry!, right = left.next;
  const shareOf = (dx: number, dz: number): number =>
    cross(dx, dz, root.x - right.x, root.z - right.z) / cross(dx, dz, left.x - right.x, left.z - right.z);
  const share = clamp(
    nearestShare(right, left, goal),
    shareOf(view.rightX, view.rightZ),
    shareOf(view.leftX, view.leftZ),
  );
  const { x, z } = between(right, left, share);
  return new Root(x, z, 0, polygon, view, undefined, 0, undefined);
}
