import { assert, assertAlmostEquals, assertEquals } from "@std/assert";
import { bakeTile, decodeTile, prepareLevel, tileSurface } from "@navkiln/navkiln";
import {
  createPipeline,
  type CustomStage,
  DEBUG_VIEWS,
  type DebugGeometry,
  debugOpenSpace,
  debugTile,
  encode,
  forEachSpan,
  spanCenter,
  traceTile,
} from "@navkiln/navkiln/stages";
import { hills, rectangle, Scene, town } from "../support/levels.ts";

const HOME = { x: 0, z: 0 };

/** Drops the ground from x = 20 to 22. */
const ditch: CustomStage = {
  name: "ditch",
  version: 1,
  params: null,
  reachCells: 1,
  after: "carve",
  run(field) {
    const area = field.area.slice();
    forEachSpan(field, (span, x, z) => {
      if (Math.abs(spanCenter(field, span, x, z)[0] - 21) < 1) area[span] = 0;
    });
    return { ...field, area };
  },
};

function trianglesOf({ vertices, triangles }: Pick<DebugGeometry, "vertices" | "triangles">) {
  const corner = (at: number) => [...vertices.subarray(triangles[at] * 3, triangles[at] * 3 + 3)];
  return Array.from({ length: triangles.length / 3 }, (_, i) => [0, 1, 2].map((k) => corner(i * 3 + k)));
}

/** Twice the area seen from above; negative where it faces down. */
function turn(a: number[], b: number[], c: number[]) {
  return (b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2]);
}

function areaFromAbove(geometry: DebugGeometry) {
  return trianglesOf(geometry).reduce((sum, [a, b, c]) => sum + Math.max(0, turn(a, b, c)) / 2, 0);
}

/** The legend's label for the level face over a point, at its height. */
function labelAt(geometry: DebugGeometry, point: number[]) {
  const at = trianglesOf(geometry).findIndex(([a, b, c]) =>
    a[1] === point[1] && turn(a, b, c) > 0 && Math.min(turn(a, b, point), turn(b, c, point), turn(c, a, point)) >= 0
  );
  const vertex = geometry.triangles[at * 3], color = String(geometry.colors.subarray(vertex * 3, vertex * 3 + 3));
  return geometry.legend.find((entry) => String(entry.color) === color)?.label;
}

Deno.test("a trace ends in the bytes of a bake, with volumes and custom stages", async () => {
  const volumes = [
    { kind: "exclude" as const, ring: rectangle(1, 18, 4, 22), minY: -1, maxY: 1 },
    { kind: "area" as const, ring: rectangle(24, 0, 30, 30), minY: -1, maxY: 1, area: 5 },
  ];
  const level = prepareLevel({ meshes: [town(40)], volumes }, {}, { pipeline: createPipeline(ditch) });
  const { polygons, detail, fields } = traceTile(level, HOME), { bytes, fingerprint } = await bakeTile(level, HOME);
  assertEquals(encode(polygons, detail, { fingerprint, links: [] }), bytes);
  assertEquals(fields.map(({ stage }) => stage), ["filter", "openSpace", "carve", "ditch", "erode", "mark"]);
});

Deno.test("every view is whole, and lies on its tile in the world", async () => {
  const origin = [5000, -30, -700] as const, tile = { x: 1, z: 2 };
  const level = prepareLevel({ terrains: [{ ...hills(48), origin }] }, { origin, tileCells: 48 });
  const views = debugTile(level, tile);
  assertEquals(Object.keys(views), [...DEBUG_VIEWS]);
  for (const name of DEBUG_VIEWS) {
    const { vertices, colors, triangles, lines, points, legend } = views[name], border = name === "voxels" ? 1.25 : 0;
    assert(legend.length > 0 && colors.length === vertices.length, name);
    assert([triangles, lines, points].every((list) => list.every((index) => index * 3 < vertices.length)), name);
    const along = (axis: number) => vertices.filter((_, i) => i % 3 === axis).sort();
    assertEquals([along(0)[0], along(0).at(-1)], [5012 - border, 5024 + border], name);
    assertEquals([along(2)[0], along(2).at(-1)], [-676 - border, -664 + border], name);
    assert(along(1).every((y) => Math.abs(y + 30) < 12), name);
    if (name !== "contours") assertAlmostEquals(areaFromAbove(views[name]), (12 + 2 * border) ** 2, 1e-6, name);
  }
  const { vertices, indices } = tileSurface(decodeTile((await bakeTile(level, tile)).bytes));
  const [drawn, baked] = [views.detail, { vertices, triangles: indices }].map((mesh) =>
    trianglesOf(mesh).map((corners) => corners.map(String).sort().join(" ")).sort()
  );
  assertEquals(drawn, baked);
});

Deno.test("open space tells why each door is closed", () => {
  const scene = new Scene().ground([0, 0], [32, 32]);
  scene.block([2, 0, 4], [4, 3, 5]).block([4.75, 0, 4], [7, 3, 5]); // too narrow
  scene.block([2, 1.5, 10], [7, 3, 12]); // too low
  scene.block([2, 0, 16], [7, 1, 20]); // too tall a step
  scene.block([10, 0, 24], [12, 3, 26]); // a top too small to keep
  const volumes = [{ kind: "exclude" as const, ring: rectangle(10, 4, 12, 6), minY: -1, maxY: 1 }];
  const level = prepareLevel({ meshes: [scene.mesh()], volumes }, {}, { pipeline: createPipeline(ditch) });
  const { openSpace, regions, voxels, contours } = debugTile(level, HOME);
  assertEquals(labelAt(openSpace, [4.4, 0, 4.6]), "within the agent's radius of an edge");
  assertEquals(labelAt(openSpace, [4.4, 0, 11.1]), "lower than the agent's height");
  assertEquals(labelAt(openSpace, [4.4, 1, 16.1]), "beside a drop of more than a step");
  assertEquals(labelAt(openSpace, [11.1, 0, 5.1]), "excluded by a volume");
  assertEquals(labelAt(openSpace, [21.1, 0, 5.1]), "dropped by ditch");
  assertEquals(labelAt(openSpace, [15.1, 0, 15.1]), "ground, area 1");
  assertEquals(labelAt(regions, [11.1, 3, 25.1]), "island under minRegionArea");
  assertEquals(labelAt(voxels, [4.4, 3, 11.1]), "ground, area 1");
  assertEquals(labelAt(debugOpenSpace(traceTile(level, HOME).regions), [21.1, 0, 5.1]), "no ground");
  assertEquals(contours.lines.length, contours.points.length * 2);
});

Deno.test("a tile with no ground has voxels that say so, and empty later views", () => {
  const level = prepareLevel({ meshes: [new Scene().ground([1, 1], [3, 9], 0, 8).mesh()] });
  const { voxels, regions, contours, polygons, detail } = debugTile(level, HOME);
  assertEquals(voxels.legend.map(({ label }) => label), ["too steep", "solid"]);
  assertEquals([regions, contours, polygons, detail].map(({ vertices }) => vertices.length), [0, 0, 0, 0]);
});
