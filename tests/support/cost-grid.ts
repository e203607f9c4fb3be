/** Judges paths under area costs on a flat level, by Dijkstra on a grid of the bake's own cells. */

import { createNavMesh, findPath, type LevelInput, type Vec3 } from "../../mod.ts";
import { BruteForce, flatDistance, heightOn, mix } from "./brute-force.ts";
import { rectangle } from "./levels.ts";
import { bakeBytes } from "./nav-levels.ts";
import { seededRandom } from "./random.ts";

const SIDE = 24, STEP = 0.25, COUNT = SIDE / STEP;

/** The 32 steps of up to three cells that repeat no shorter one. A path of them is at most 1.3% longer than a line. */
const MOVES = [-3, -2, -1, 0, 1, 2, 3].flatMap((x, _, all) => all.map((z) => [x, z]))
  .filter(([x, z]) => (x % 2 !== 0 || z % 2 !== 0) && (x % 3 !== 0 || z % 3 !== 0));

/**
 * The cost of `findPath` over that of the grid's path, for some pairs on a random level of roads, bogs and walls.
 * A step's cost is read at so many `samples`; with few, the grid jumps thin strips of costly ground.
 */
export async function costRatios(
  seed: number,
  starts: number,
  costs: Record<number, number>,
  samples = 4,
): Promise<number[]> {
  const random = seededRandom(seed), volumes: NonNullable<LevelInput["volumes"]> = [];
  for (let i = 0; i < 12; i++) {
    const x = random() * SIDE, z = random() * SIDE, size = i < 9 ? 18 : 7;
    const ring = [0, 1, 2].map(() => [x + (random() - 0.5) * size, z + (random() - 0.5) * size] as const);
    volumes.push({ ...i < 9 ? { kind: "area", area: 2 + i % 3 } : { kind: "exclude" }, ring, minY: -1, maxY: 1 });
  }
  const tiles = await bakeBytes({ outlines: [{ ring: rectangle(0, 0, SIDE, SIDE) }], volumes });
  const navMesh = createNavMesh(tiles), costAt = costField(new BruteForce(tiles), costs), ratios: number[] = [];
  const pointOf = (node: number): Vec3 => [(node % COUNT + 0.5) * STEP, 0, (Math.floor(node / COUNT) + 0.5) * STEP];
  const lineCost = (a: Vec3, b: Vec3, samples: number): number => {
    let sum = 0;
    for (let i = 0; i < samples; i++) sum += costAt(mix(a, b, (i + 0.5) / samples));
    return sum / samples * flatDistance(a, b);
  };
  const stepCosts = new Float64Array(COUNT * COUNT * MOVES.length);
  const stepCost = (from: number, to: number, move: number): number =>
    stepCosts[from * MOVES.length + move] ||= lineCost(pointOf(from), pointOf(to), samples);
  const pick = (): number => {
    const node = Math.floor(random() * COUNT * COUNT);
    return costAt(pointOf(node)) < Infinity ? node : pick();
  };
  for (let i = 0; i < starts; i++) {
    const start = pick(), best = dijkstra(start, stepCost);
    for (let j = 0; j < 40; j++) {
      const end = pick(), { points, status } = findPath(navMesh, pointOf(start), pointOf(end), { filter: { costs } });
      if (best[end] === Infinity || end === start) continue;
      const cost = points.slice(1).reduce((sum, point, k) => sum + lineCost(points[k], point, samples * 50), 0);
      ratios.push(status === "complete" ? cost / best[end] : Infinity);
    }
  }
  return ratios;
}

/** The cost of a meter at a point: on an edge the lower of the two, and off the ground Infinity. */
function costField({ faces }: BruteForce, costs: Record<number, number>): (point: Vec3) => number {
  const squares = Array.from({ length: SIDE * SIDE }, (_, i) => {
    const overlaps = (values: number[], at: number) => Math.min(...values) <= at + 1 && Math.max(...values) >= at;
    return faces.filter(({ corners }) =>
      overlaps(corners.map((c) => c[0]), i % SIDE) && overlaps(corners.map((c) => c[2]), Math.floor(i / SIDE))
    );
  });
  return (point) => {
    let cost = Infinity;
    for (const face of squares[Math.floor(point[2]) * SIDE + Math.floor(point[0])]) {
      if (heightOn(face, point) !== undefined) cost = Math.min(cost, costs[face.area] ?? 1);
    }
    return cost;
  };
}

function dijkstra(start: number, stepCost: (from: number, to: number, move: number) => number): Float64Array {
  const best = new Float64Array(COUNT * COUNT).fill(Infinity), open = new Set([start]);
  best[start] = 0;
  while (open.size > 0) {
    let node = -1;
    for (const other of open) if (node < 0 || best[other] < best[node]) node = other;
    open.delete(node);
    MOVES.forEach(([dx, dz], move) => {
      const x = node % COUNT + dx, z = Math.floor(node / COUNT) + dz, to = z * COUNT + x;
      if (x < 0 || z < 0 || x >= COUNT || z >= COUNT || best[to] <= best[node]) return;
      const cost = best[node] + stepCost(node, to, move);
      if (cost < best[to]) best[to] = cost, open.add(to);
    });
  }
  return best;
}
