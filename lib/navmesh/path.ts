import type { Vec3 } from "../base/types.ts";
import { Flood, patchOf } from "./flood.ts";
import type { Spot } from "./mesh.ts";
import { locate, Nearest } from "./nearest.ts";
import { pathAlong } from "./path-points.ts";
import { makeQuery, type Query } from "./query.ts";
import { legsOf } from "./search/legs.ts";
import { Search } from "./search/search.ts";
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
  const search = startSearch(query, start, goal);
  search.run(Math.min(TRUSTED_NODES, query.maxNodes));
  if (search.arrival || search.nodes > query.maxNodes) return finish(search);

  // Flooding from both ends in turn costs no more than twice the smaller of their islands.
  const forward = new Flood(query, start.polygon, goal, "outgoing");
  const backward = new Flood(query, goal.polygon, start, "incoming");
  while (!forward.done && !backward.done) {
    if (forward.patches.has(patchOf(goal.polygon)) || backward.patches.has(patchOf(start.polygon))) {
      return finish(search);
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
  return finish(startSearch(query, start, nearest.spot!), reason);
}

/** Runs a search whose goal can be reached. `reason` says why the path's end is not the caller's. */
function finish(search: Search, reason?: Path["reason"]): Path {
  const { query, start, goal, way } = search;
  search.run(query.maxNodes);
  // What a search from the end has found is of no use to one who stands at the start.
  if (way === "incoming" && !search.arrival) return finish(new Search(query, goal, start), reason);
  const path = pathAlong(query.world.settings, start, legsOf(search), search.arrival ? reason : reason ?? "limit");
  return way === "incoming" ? reversed(path) : path;
}

/**
 * Ground on another storey is most often reached by a detour. A search that comes from above finds it at once, as it has
 * little else to try; one from below first tries all the ground that seems to lead straight there.
 */
function startSearch(query: Query, start: Spot, end: Spot): Search {
  const fromAbove = end.y > start.y + query.world.settings.agent.stepHeight;
  return fromAbove ? new Search(query, end, start, "incoming") : new Search(query, start, end);
}

function reversed(path: Path): Path {
  for (const link of path.links.reverse()) link.at = path.points.length - 2 - link.at;
  path.points.reverse();
  return path;
}
