/** `findPath` and `findNearest` beside recast-navigation, on the same points. Each iteration answers all of them. */

import { NavMeshQuery } from "recast-navigation";
import { createNavMesh, findNearest, findPath, type NavMesh, randomPoint, type Vec3, withTiles } from "../mod.ts";
import { hills, props, Scene, terrainMesh, town } from "../tests/support/levels.ts";
import { bakeBytes } from "../tests/support/nav-levels.ts";
import { seededRandom } from "../tests/support/random.ts";
import { recastBake } from "./peers.ts";

const PAIRS = 50, POINTS = 1000;
const terrain = hills(192);
const ISLAND: Vec3 = [-10, 0, 100], withIsland = () => new Scene().ground([-14, 96], [-6, 104]);
const levels = {
  town: withIsland().add(town(200)).mesh(),
  terrain: withIsland().add(terrainMesh(terrain)).add(props(terrain)).mesh(),
};

const toVector = ([x, y, z]: Vec3) => ({ x, y, z });

/** Pairs of points so many meters apart, with a path between them. */
function findPairs(navMesh: NavMesh, least: number, most: number): [Vec3, Vec3][] {
  const random = seededRandom(7), pairs: [Vec3, Vec3][] = [];
  while (pairs.length < PAIRS) {
    const from = randomPoint(navMesh, random)!, to = randomPoint(navMesh, random)!;
    const gap = Math.hypot(to[0] - from[0], to[2] - from[2]);
    if (gap >= least && gap <= most && findPath(navMesh, from, to).status === "complete") pairs.push([from, to]);
  }
  return pairs;
}

for (const [name, mesh] of Object.entries(levels)) {
  const tiles = await bakeBytes({ meshes: [mesh] }, {}), navMesh = createNavMesh(tiles);
  // Enough nodes that Detour finishes every path, as its default of 2,048 would not.
  const peer = new NavMeshQuery(recastBake(mesh), { maxNodes: 65_535 });
  const halfExtents = { x: 1, y: 1, z: 1 };

  const long = findPairs(navMesh, 100, 300), cutOff = long.map(([from]) => [from, ISLAND]);
  for (const [kind, pairs] of Object.entries({ short: findPairs(navMesh, 2, 20), long, "cut off": cutOff })) {
    const group = `${name}, ${PAIRS} paths, ${kind}`, vectors = pairs.map((pair) => pair.map(toVector));
    Deno.bench("navkiln findPath", { group, baseline: true }, () => {
      for (const [from, to] of pairs) findPath(navMesh, from, to);
    });
    Deno.bench("recast-navigation computePath", { group }, () => {
      for (const [from, to] of vectors) peer.computePath(from, to, { halfExtents });
    });
    if (kind !== "long") continue;
    // A navmesh builds its search tables as it goes, so the first path after a change costs the most.
    Deno.bench("navkiln withTiles, then findPath", { group }, () => {
      pairs.forEach(([from, to], i) => findPath(withTiles(navMesh, [tiles[i % tiles.length]]), from, to));
    });
  }

  const random = seededRandom(3), group = `${name}, ${POINTS} nearest points`;
  const points = Array.from({ length: POINTS }, (): Vec3 => {
    const [x, y, z] = randomPoint(navMesh, random)!;
    return [x + random() * 2 - 1, y + random() - 0.5, z + random() * 2 - 1];
  });
  const vectors = points.map(toVector);
  Deno.bench("navkiln findNearest", { group, baseline: true }, () => {
    for (const point of points) findNearest(navMesh, point);
  });
  Deno.bench("recast-navigation findClosestPoint", { group }, () => {
    for (const point of vectors) peer.findClosestPoint(point, { halfExtents });
  });
}
