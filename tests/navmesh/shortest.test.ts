import { assert, assertAlmostEquals, assertEquals } from "@std/assert";
import { createNavMesh, decodeTile, findNearest, findPath, isPathValid, type Path, reachableFrom } from "../../mod.ts";
import { BruteForce, flatDistance, mix, type Stand } from "../support/brute-force.ts";
import { flatLength, maze, slopes, storeys } from "../support/nav-levels.ts";
import { seededRandom } from "../support/random.ts";

/** `NAV_SEEDS=50` makes a long run of it. */
const SEEDS = Number(Deno.env.get("NAV_SEEDS") ?? 2);

/** Walks a path on the triangles. Returns its length from above, but with links at their length in 3D. */
function walkAll(truth: BruteForce, from: Stand, path: Path, label: string): number {
  let at = from, length = 0;
  for (const [i, point] of path.points.slice(1).entries()) {
    if (path.links.some((link) => link.at === i)) {
      length += Math.hypot(flatDistance(at.point, point), at.point[1] - point[1]);
      at = truth.under(point)!;
      continue;
    }
    // Two polygons may disagree by a step on the height of their edge.
    const middle = mix(path.points[i], point, 0.5), ground = truth.walk(at, middle), end = truth.walk(at, point);
    assert(ground && end, `${label}: leg ${i} goes through a wall`);
    assertAlmostEquals(middle[1], ground.point[1], 0.3, label);
    assertAlmostEquals(point[1], end.point[1], 0.3, label);
    length += flatLength([at.point, point]);
    at = end;
  }
  return length;
}

async function compare(bake: typeof maze, seed: number, exclude: number[]) {
  const tiles = await bake(seed), navMesh = createNavMesh(tiles), truth = new BruteForce(tiles, exclude);
  const options = { filter: { exclude } }, random = seededRandom(seed), whole = new BruteForce(tiles);
  const stored = new Map(tiles.flatMap((bytes) => decodeTile(bytes).links.map((link) => [link.tag, link])));
  const links = [...stored.values()].flatMap(({ from, to, oneWay }): [Stand, Stand][] => {
    const [a, b] = [from, to].map((end) => findNearest(navMesh, end)).map((end) => end && whole.under(end.point));
    if (!a || !b || exclude.includes(a.face.area) || exclude.includes(b.face.area)) return [];
    const ends = () => [a, b].map(({ point }) => truth.under(point)!) as [Stand, Stand];
    return oneWay ? [ends()] : [ends(), ends().reverse() as [Stand, Stand]];
  });
  // Points inside faces, on their edges, a rounding error off them, and on corners, unless two sheets touch there.
  const pick = (): Stand => {
    const { face, point } = truth.sample(random), [a, b] = face.corners;
    const stand = { face, point: [point, mix(a, b, random()), mix(a, b, 0.5), a][Math.floor(random() * 4)] };
    const ambiguous = truth.walls.some((wall) =>
      wall.ends.some((end) => flatDistance(end, stand.point) === 0) && !truth.along(stand, stand.point).has(wall.face)
    );
    return ambiguous ? pick() : stand;
  };
  for (let pair = 0; pair < 16; pair++) {
    const from = pick(), to = pick(), path = findPath(navMesh, from.point, to.point, options);
    const label = `${bake.name}(${seed}) without [${exclude}] from ${from.point} to ${to.point}`;
    const best = truth.shortest(from, to, links), length = walkAll(truth, from, path, label);
    const outcome = best < Infinity ? ["complete", undefined] : ["partial", "unreachable"];
    assertEquals([path.status, path.reason], outcome, `${label}: ${path.status}, ${path.reason}`);
    assertEquals(reachableFrom(navMesh, from.point, options)!.has(to.point), best < Infinity, label);
    assert(isPathValid(navMesh, path, options), `${label}: not valid`);
    if (best === Infinity) continue;
    assert(length >= best - 1e-6 && length <= best * 1.004 + 1e-6, `${label}: ${length} m, not ${best} m`);
    assertAlmostEquals(flatDistance(path.points.at(-1)!, to.point), 0, 1e-6, label);
  }
}

for (const bake of [maze, storeys, slopes]) {
  Deno.test(`paths are as short as a visibility graph's: ${bake.name}`, async () => {
    for (let seed = 1; seed <= SEEDS; seed++) await compare(bake, seed, seed % 2 ? [] : [2]);
  });
}
