/**
 * Whether two points connect, here and in recast-navigation. Every disagreement must have one of two causes:
 *
 * - The two round a little differently, so they may part ways over a gap or a step within a cell of the agent's size.
 * - Recast also drops a cell whose neighbours are more than a step from each other, though each is within a step of it.
 */

import { assert, assertEquals } from "@std/assert";
import { NavMeshQuery } from "recast-navigation";
import { recastBake } from "../../bench/peers.ts";
import { bakeRegion, createNavMesh, defineBake, findPath, prepareLevel, randomPoint, type Vec3 } from "../../mod.ts";
import { createPipeline, DIRECTIONS, neighbour, type Pipeline } from "../../lib/stages/mod.ts";
import { hills, type Mesh, props, Scene, terrainMesh, town } from "../support/levels.ts";
import { seededRandom } from "../support/random.ts";

const runs = Number(Deno.env.get("FUZZ_RUNS") ?? 6), firstSeed = Number(Deno.env.get("FUZZ_SEED") ?? 1);
const PAIRS = 40, EXACT = defineBake(), NIMBLE = defineBake({ agent: { radius: 0.25, stepHeight: 0.875 } });

/** The second cause, as a stage. */
const DROP_STEEP_CELLS = createPipeline({
  name: "steepCells",
  version: 1,
  params: null,
  reachCells: 1,
  after: "openSpace",
  run(field) {
    const area = field.area.map((kind, span) => {
      const floors = DIRECTIONS.map((direction) => field.floor[neighbour(field, span, direction) ?? span]);
      return Math.max(...floors) - Math.min(...floors) > field.def.cells.agentStep ? 0 : kind;
    });
    return { ...field, area };
  },
});

function randomLevel(seed: number): Mesh {
  const random = seededRandom(seed), scene = new Scene();
  if (seed % 3 === 0) return town(44, seed);
  if (seed % 3 === 1) return scene.add(terrainMesh(hills(44, seed, 2.5))).add(props(hills(44, seed, 2.5), seed)).mesh();
  scene.ground([0, 0], [44, 44]);
  for (let i = 0; i < 70; i++) {
    const x = random() * 36, z = random() * 40, y = random() * 3;
    if (i % 5 === 0) scene.ground([x, z], [x + 6, z + 4], 0, y);
    else scene.block([x, 0, z], [x + random() * 8, y, z + random() * 5], [1, random()]);
  }
  return scene.mesh();
}

async function ours(mesh: Mesh, def = EXACT, pipeline?: Pipeline) {
  const events = await Array.fromAsync(bakeRegion(prepareLevel({ meshes: [mesh] }, def, { pipeline })));
  const navMesh = createNavMesh(events.map((event) => (event as { bytes: Uint8Array }).bytes));
  return { navMesh, connects: (pair: Vec3[]) => findPath(navMesh, pair[0], pair[1]).status === "complete" };
}

/** For each pair, whether Recast connects it; undefined where it has no ground right at an end. */
function theirs(mesh: Mesh, pairs: Vec3[][], def = EXACT): (boolean | undefined)[] {
  const navMesh = recastBake(mesh, def), query = new NavMeshQuery(navMesh, { maxNodes: 65_535 });
  const answers = pairs.map((pair) => {
    const [a, b] = pair.map(([x, y, z]) =>
      query.findNearestPoly({ x, y, z }, { halfExtents: { x: 0.01, y: 0.5, z: 0.01 } })
    );
    const isThere = ({ isOverPoly, nearestPoint }: typeof a, i: number) =>
      isOverPoly && Math.abs(nearestPoint.y - pair[i][1]) < 0.6;
    if (![a, b].every(isThere)) return undefined;
    const { polys } = query.findPath(a.nearestRef, b.nearestRef, a.nearestPoint, b.nearestPoint, {
      maxPathPolys: 4096,
    });
    const arrives = polys.get(polys.size - 1) >>> 0 === b.nearestRef >>> 0;
    polys.destroy();
    return arrives;
  });
  query.destroy(), navMesh.destroy();
  return answers;
}

Deno.test("reachability agrees with recast-navigation's, but for two known causes", async () => {
  const counts = { compared: 0, onlyHere: 0, onlyThere: 0, bySteepCells: 0 }, unexplained: string[] = [];
  for (let seed = firstSeed; seed < firstSeed + runs; seed++) {
    const mesh = randomLevel(seed), { navMesh, connects } = await ours(mesh), random = seededRandom(seed);
    const pairs = Array.from({ length: PAIRS }, () => [randomPoint(navMesh, random)!, randomPoint(navMesh, random)!]);
    const answers = theirs(mesh, pairs);
    const onlyHere = pairs.filter((pair, i) => answers[i] === false && connects(pair));
    const onlyThere = pairs.filter((pair, i) => answers[i] === true && !connects(pair));
    counts.compared += answers.filter((answer) => answer !== undefined).length;
    counts.onlyHere += onlyHere.length, counts.onlyThere += onlyThere.length;
    const notByRounding = onlyHere.filter((pair) => theirs(mesh, [pair], NIMBLE)[0] === false);
    counts.bySteepCells += notByRounding.length;
    if (notByRounding.length > 0 && notByRounding.some((await ours(mesh, EXACT, DROP_STEEP_CELLS)).connects)) {
      unexplained.push(`${seed}: only here`);
    }
    if (onlyThere.length > 0 && !onlyThere.every((await ours(mesh, NIMBLE)).connects)) {
      unexplained.push(`${seed}: only in Recast`);
    }
  }
  console.log(counts);
  assertEquals(unexplained, []);
  assert(counts.compared > runs * PAIRS * 0.8 && counts.onlyHere + counts.onlyThere < counts.compared * 0.05);
});
