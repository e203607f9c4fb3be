import { assert, assertAlmostEquals, assertEquals, assertThrows } from "@std/assert";
import * as nav from "../../mod.ts";
import { BruteForce, heightOn, mix } from "../support/brute-force.ts";
import { maze, slopes, storeys } from "../support/nav-levels.ts";

for (const bake of [maze, storeys, slopes]) {
  Deno.test(`the triangle graph joins the triangles that meet, each with a mirror: ${bake.name}`, async () => {
    const tiles = (await bake(1)).map((bytes) => ({ bytes, ...nav.decodeTile(bytes) }))
      .sort((a, b) => a.z - b.z || a.x - b.x).map(({ bytes }) => bytes);
    const { nodes } = nav.triangleGraph(nav.createNavMesh(tiles)), { faces } = new BruteForce(tiles);
    assertEquals(
      nodes.map(({ vertices, area }) => [vertices, area]),
      faces.map(({ corners, area }) => [corners, area]),
    );
    const center = (i: number) => mix(faces[i].corners[0], mix(faces[i].corners[1], faces[i].corners[2], 0.5), 2 / 3);
    nodes.forEach(({ vertices, connections }, i) => {
      assertEquals(
        connections.filter((c) => c.isEdgeShared).map((c) => `${c.node}/${c.shapeEdge}`).sort(),
        faces[i].doors.map(({ to, edge }) => `${faces.indexOf(to)}/${edge}`).sort(),
      );
      for (const { node, cost, shapeEdgeInfo, ...info } of connections) {
        const { shapeEdge: ours, adjacentShapeEdge: theirs, isIncoming, isOutgoing } = info;
        const other = nodes[node].vertices;
        assertEquals(nav.unpackShapeEdgeInfo(shapeEdgeInfo), info);
        const mirror = {
          ...info,
          shapeEdge: theirs,
          adjacentShapeEdge: ours,
          isIncoming: isOutgoing,
          isOutgoing: isIncoming,
        };
        const mirrored = nav.packShapeEdgeInfo(mirror);
        assert(nodes[node].connections.some((c) => c.node === i && c.cost === cost && c.shapeEdgeInfo === mirrored));
        if (!info.isEdgeShared) continue;
        const same = `${[vertices[ours], vertices[(ours + 1) % 3]]}` === `${[other[(theirs + 1) % 3], other[theirs]]}`;
        assertEquals(info.edgesAreIdentical, same);
        assertAlmostEquals(
          cost,
          Math.hypot(...center(i).map((value, axis) => value - center(node)[axis])) * 1000,
          0.51,
        );
      }
    });
  });
}

Deno.test("a one-way link is outgoing at its start and incoming at its end", async () => {
  const tiles = await storeys(1), mesh = nav.createNavMesh(tiles), { nodes } = nav.triangleGraph(mesh);
  const linkAt = (end: nav.Vec3) => {
    const { point } = nav.findNearest(mesh, end)!;
    const holds = (corners: nav.Vec3[]) =>
      corners[0][1] === end[1] && heightOn({ corners, size: 1 } as never, point) !== undefined;
    return nodes.filter(({ vertices }) => holds(vertices)).flatMap(({ connections }) => connections)
      .filter((c) => !c.isEdgeShared).map((c) => c.shapeEdgeInfo);
  };
  assertEquals([linkAt([7, 3, -8]), linkAt([10.5, 0, -10]), linkAt([5, 3, 5])], [[0b010_1111], [0b001_1111], [
    0b011_1111,
  ]]);
});

Deno.test("every shapeEdgeInfo byte packs back to itself", () => {
  const { EDGE_INFO_NO_SHARED_EDGE, EDGE_INFO_INCOMING, EDGE_INFO_OUTGOING, EDGE_INFO_IDENTICAL } = nav;
  assertEquals([EDGE_INFO_NO_SHARED_EDGE, EDGE_INFO_INCOMING, EDGE_INFO_OUTGOING, EDGE_INFO_IDENTICAL], [
    15,
    16,
    32,
    64,
  ]);
  for (let byte = 0; byte < 128; byte++) assertEquals(nav.packShapeEdgeInfo(nav.unpackShapeEdgeInfo(byte)), byte);
  assertThrows(
    () => nav.packShapeEdgeInfo({ ...nav.unpackShapeEdgeInfo(0), shapeEdge: 4 }),
    nav.BakeError,
    "shapeEdge",
  );
});
