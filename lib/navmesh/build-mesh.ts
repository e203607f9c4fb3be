import { SUBCELLS } from "../base/units.ts";
import { PORTAL, type Tile } from "../tile/tile.ts";
import type { Edge, Polygon, TileMesh } from "./mesh.ts";
import { clamp } from "./plane.ts";
import { findPockets } from "./pockets.ts";
import { findJoints, type Joint } from "./seams.ts";

/** The buckets along a tile's side. */
export const BUCKETS = 8;

/** The column or row of buckets nearest to a coordinate in cells, in the tile with that index on the axis. */
export function bucketIndex(cells: number, tileIndex: number, tileCells: number): number {
  return clamp(Math.floor((cells / tileCells - tileIndex) * BUCKETS), 0, BUCKETS - 1) | 0;
}

/** The joints of each portal in the order of their cells, with their indices, by the corner where it starts. */
type Cuts = Map<number, [Joint, number][]>;

/** Builds a tile's half-edges, given the tile on each of its sides. */
export function buildMesh(tile: Tile, beside: (side: number) => Tile | undefined): TileMesh {
  const { firstCorner, corners, neighbours, areas } = tile.polygons;
  const buckets = Array.from({ length: BUCKETS * BUCKETS }, (): Polygon[] => []);
  const mesh: TileMesh = { tile, polygons: [], seams: [[], [], [], []], buckets };
  const cuts = findCuts(tile, beside), edgeAt: Edge[] = [];
  const points = new Float64Array(corners.length * 3 + tile.detail.vertices.length);
  for (let p = 0; p < areas.length; p++) {
    const polygon = makePolygon(mesh, p, points), { edges } = polygon;
    for (let corner = firstCorner[p]; corner < firstCorner[p + 1]; corner++) {
      const first = edges.length;
      addEdges(polygon, p, corner, cuts);
      edgeAt.push(edges[first]);
    }
    edges.forEach((edge, i) => (edge.next = edges[(i + 1) % edges.length]).previous = edge);
    mesh.polygons.push(polygon);
    addToBuckets(polygon);
  }
  edgeAt.forEach((edge, corner) => {
    const { x, z } = edge.next;
    if (neighbours[corner] < 0) return;
    edge.twin = mesh.polygons[neighbours[corner]].edges.find((other) => other.x === x && other.z === z);
  });
  // A link may be the way out of a dead end.
  if (tile.links.length === 0) findPockets(mesh.polygons);
  return mesh;
}

function findCuts(tile: Tile, beside: (side: number) => Tile | undefined): Cuts {
  const cuts: Cuts = new Map();
  for (let side = 0; side < 4; side++) {
    const other = beside(side);
    if (!other) continue;
    findJoints(tile, side, other).forEach((joint, index) => {
      if (!cuts.has(joint.corner)) cuts.set(joint.corner, []);
      cuts.get(joint.corner)!.push([joint, index]);
    });
  }
  return cuts;
}

/** A polygon without its edges. Its detail vertices go into its own part of `allPoints`. */
function makePolygon(mesh: TileMesh, p: number, allPoints: Float64Array): Polygon {
  const { tile } = mesh, { polygons: { vertices, firstCorner, corners, areas }, detail, grid } = tile;
  const start = (p: number): number => (firstCorner[p] + detail.firstVertex[p]) * 3;
  const points = allPoints.subarray(start(p), start(p + 1));
  let filled = 0, minX = Infinity, minY = Infinity, minZ = Infinity, maxX = -minX, maxY = -minY, maxZ = -minZ;
  const add = (source: Int32Array, vertex: number, perCell: number): void => {
    const x = points[filled++] = tile.x * grid.tileCells + source[vertex * 3] / perCell;
    const y = points[filled++] = grid.origin[1] + source[vertex * 3 + 1] * grid.cellHeight;
    const z = points[filled++] = tile.z * grid.tileCells + source[vertex * 3 + 2] / perCell;
    minX = Math.min(minX, x), minY = Math.min(minY, y), minZ = Math.min(minZ, z);
    maxX = Math.max(maxX, x), maxY = Math.max(maxY, y), maxZ = Math.max(maxZ, z);
  };
  for (let corner = firstCorner[p]; corner < firstCorner[p + 1]; corner++) add(vertices, corners[corner], 1);
  for (let i = detail.firstVertex[p]; i < detail.firstVertex[p + 1]; i++) add(detail.vertices, i, SUBCELLS);
  const triangles = detail.triangles.subarray(detail.firstTriangle[p] * 3, detail.firstTriangle[p + 1] * 3);
  return {
    mesh,
    area: areas[p],
    edges: [],
    points,
    triangles,
    minX,
    maxX,
    minY,
    maxY,
    minZ,
    maxZ,

    order: 0,
    lastOrder: 0,
    patch: undefined,
  };
}

/** Adds the edge that starts at a corner. A portal becomes an edge for each joint, and one for each gap among them. */
function addEdges(polygon: Polygon, p: number, corner: number, cuts: Cuts): void {
  const { tile, seams } = polygon.mesh, { vertices, firstCorner, corners, neighbours } = tile.polygons;
  const side = Math.max(PORTAL - neighbours[corner], -1), { tileCells } = tile.grid;
  const x = vertices[corners[corner] * 3], z = vertices[corners[corner] * 3 + 2], alongX = side & 1;
  const add = (along: number, joint: number): void => {
    const edge = makeEdge(
      tile.x * tileCells + (alongX ? along : x),
      tile.z * tileCells + (alongX ? z : along),
      polygon,
      side,
      joint,
    );
    polygon.edges.push(edge);
    if (joint >= 0) seams[side][joint] = edge;
  };
  let reached = alongX ? x : z;
  if (side < 0) return add(reached, -1);

  // Edges run counter-clockwise, so on the sides +X and -Z they run against the cells' order.
  const joints = cuts.get(corner) ?? [], backwards = side > 1;
  for (const [{ from, to }, index] of backwards ? joints.reverse() : joints) {
    const start = backwards ? to : from;
    if (start !== reached) add(reached, -1);
    add(start, index);
    reached = backwards ? from : to;
  }
  const next = corner + 1 < firstCorner[p + 1] ? corner + 1 : firstCorner[p];
  if (reached !== vertices[corners[next] * 3 + (alongX ? 0 : 2)]) add(reached, -1);
}

/** An edge that is not yet in its ring. Every field is there from the start, so that all edges share one layout. */
function makeEdge(x: number, z: number, polygon: Polygon, side: number, joint: number): Edge {
  const unset = undefined as never;
  return {
    x: x | 0,
    z: z | 0,
    polygon,
    index: polygon.edges.length,
    next: unset,
    previous: unset,
    twin: undefined,
    side,
    joint,
    pocket: undefined,
  };
}

function addToBuckets(polygon: Polygon): void {
  const { tile: { x, z, grid: { tileCells } }, buckets } = polygon.mesh;
  const first = bucketIndex(polygon.minX, x, tileCells), last = bucketIndex(polygon.maxX, x, tileCells);
  for (let row = bucketIndex(polygon.minZ, z, tileCells); row <= bucketIndex(polygon.maxZ, z, tileCells); row++) {
    for (let column = first; column <= last; column++) buckets[row * BUCKETS + column].push(polygon);
  }
}
