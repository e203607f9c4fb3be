import { assert, assertEquals } from "@std/assert";
import { checkStages } from "../support/invariants.ts";
import { hills, rectangle, Scene } from "../support/levels.ts";
import { draw, stagesOf } from "../support/stages.ts";

const endless = () => new Scene().ground([-20, -20], [40, 40]);
const triples = (xyz: Int32Array) =>
  Array.from({ length: xyz.length / 3 }, (_, i) => [...xyz.subarray(i * 3, i * 3 + 3)]);

Deno.test("regions part by area, and go round a pillar as one", () => {
  const volumes = [{ kind: "area" as const, area: 5, ring: rectangle(4, 0, 6, 2), minY: 0, maxY: 1 }];
  const { regions } = stagesOf({ meshes: [endless().block([1, 0, 1], [2, 2, 2]).mesh()], volumes });
  assertEquals(draw(regions, regions.region, 7, 3), ["1111221", "1.11221", "1111111"]);
  assertEquals(regions.maxRegion, 2);
});

Deno.test("a region never touches itself at a corner", () => {
  const all = stagesOf({ meshes: [endless().block([1, 0, 1], [2, 2, 2]).block([2, 0, 2], [3, 2, 3]).mesh()] });
  assertEquals(all.regions.maxRegion, 2);
  checkStages(all);
});

Deno.test("a ramp that passes over its own floor is another region", () => {
  const all = stagesOf({ meshes: [endless().ground([1, 4], [11, 10], 0, 8).ground([11, 4], [15, 10], 8).mesh()] });
  assert(all.regions.maxRegion >= 2);
  checkStages(all);
});

Deno.test("small islands are dropped and counted, unless they touch a side", () => {
  const scene = new Scene().ground([2, 2], [5, 5]).ground([7, 2], [11, 6]).ground([14, 2], [17, 5]);
  const { regions } = stagesOf({ meshes: [scene.mesh()] }, { minRegionArea: 4 });
  assertEquals(draw(regions, regions.region, 16, 4)[3], "  ...  .11.   .2");
  assertEquals(regions.islandsDropped, 1);
});

Deno.test("contours are an outline that faces up and a hole that faces down, with portals on the sides", () => {
  const { contours } = stagesOf({ meshes: [endless().block([3, 0, 4], [5, 2, 6]).mesh()] });
  assertEquals(
    triples(contours.points).map(([x, , z]) => `${x},${z}`).join(" "),
    "0,0 0,16 16,16 16,0 5,4 5,6 3,6 3,4",
  );
  assertEquals([...contours.across], [-2, -3, -4, -5, -1, -1, -1, -1]);
  assertEquals(contours.portalHeights.length, 64);
});

Deno.test("simplifying straightens a staircase, and no tolerance lets a wall cut off a hole", () => {
  const outline = { ring: [[-1, -1], [-1, 15], [15, -1]] as [number, number][] };
  assert(stagesOf({ outlines: [outline] }).contours.next.length > 20);
  assertEquals(stagesOf({ outlines: [outline] }, { maxEdgeError: 1 }).contours.next.length, 3);
  const outlines = [
    { ring: rectangle(1, 1, 15, 15) },
    ...[4, 11].map((x) => ({ ring: rectangle(x, 11, x + 1, 12), area: 0 })),
  ];
  checkStages(stagesOf({ outlines }, { maxEdgeError: 100 }));
});

Deno.test("open ground is one polygon, and a pillar makes four", () => {
  assertEquals([...stagesOf({ meshes: [endless().mesh()] }).polygons.firstCorner], [0, 4]);
  const { polygons } = stagesOf({ meshes: [endless().block([7, 0, 7], [9, 2, 9]).mesh()] });
  assertEquals([...polygons.firstCorner], [0, 4, 8, 12, 16]);
});

Deno.test("level ground has no detail, and a bump gets a vertex on its top", () => {
  assertEquals(stagesOf({ meshes: [endless().mesh()] }).detail.vertices.length, 0);
  const { detail } = stagesOf({ meshes: [endless().block([8, 0, 8], [9, 1, 9]).mesh()] }, { detailMaxError: 0.9 });
  assertEquals(triples(detail.vertices)[0], [8.5 * 256, 1, 8.5 * 256]);
});

Deno.test("a polygon stops at 255 detail triangles, and says so", () => {
  const terrain = { ...hills(60, 1, 0.3), origin: [-5, 0, -5] as const };
  const { detail } = stagesOf({ terrains: [terrain] }, { tileCells: 48, cellHeight: 0.01, agent: { stepHeight: 2 } });
  assert(detail.polygonsAtDetailCap > 0);
  const counts = [...detail.firstTriangle].slice(1).map((end, p) => end - detail.firstTriangle[p]);
  assert([254, 255].includes(Math.max(...counts)));
});
