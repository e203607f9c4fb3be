import { turn } from "./frame.ts";
import { IntList } from "./int-list.ts";
import type { Workspace } from "./workspace.ts";

/** The half-edge that follows one in its triangle. */
export function nextEdge(edge: number): number {
  return edge % 3 === 2 ? edge - 2 : edge + 1;
}

/** The half-edge that comes before one in its triangle. */
export function previousEdge(edge: number): number {
  return edge % 3 === 0 ? edge + 2 : edge - 1;
}

/**
 * Triangles that face up, as half-edges: triangle t has the edges 3t, 3t + 1 and 3t + 2.
 * Edges with no twin are fixed, so flipping the others makes a constrained Delaunay triangulation.
 */
export class Triangulation {
  /** x, y, z a vertex, in integers. */
  readonly vertices: IntList;
  /** The vertex that each half-edge starts at. */
  readonly origins: IntList;
  /** Each half-edge's twin, or a negative label of the caller's where it lies on the boundary. */
  readonly twins: IntList;
  /** The triangles that changed since the caller last emptied this list, with repeats. */
  readonly changed: IntList;
  readonly #unchecked: IntList;
  readonly #work: Workspace;

  constructor(work: Workspace, vertexCapacity: number) {
    this.vertices = new IntList(work, vertexCapacity * 3);
    this.origins = new IntList(work, vertexCapacity * 4);
    this.twins = new IntList(work, vertexCapacity * 4);
    this.changed = new IntList(work, 256);
    this.#unchecked = new IntList(work, 256);
    this.#work = work;
  }

  clear(): void {
    this.vertices.length =
      this.origins.length =
      this.twins.length =
      this.changed.length =
        0;
  }

  addVertex(x: number, y: number, z: number): number {
    this.vertices.push3(x, y, z);
    return this.vertices.length / 3 - 1 | 0;
  }

  /** Adds a triangle with no neighbours, and gives its half-edge from `a` to `b`. */
  addTriangle(a: number, b: number, c: number): number {
    this.origins.push3(a, b, c);
    this.twins.push3(-1, -1, -1);
    return this.origins.length - 3;
  }

  /** Makes two half-edges twins, or gives the first a boundary label. */
  pair(edge: number, twin: number): void {
    this.twins.data[edge] = twin;
    if (twin >= 0) this.twins.data[twin] = edge;
  }

  /** Twice the area of three vertices: positive where they face up. */
  turn(a: number, b: number, c: number): number {
    const v = this.vertices.data;
    return turn(v[a * 3], v[a * 3 + 2], v[b * 3], v[b * 3 + 2], v[c * 3], v[c * 3 + 2]);
  }

  /** Flips edges until the triangles from the half-edge `first` on are Delaunay (Lawson). */
  relaxFrom(first: number): void {
    for (let edge = first; edge < this.twins.length; edge++) {
      if (this.twins.data[edge] > edge) this.#unchecked.push(edge);
    }
    this.#relax(true);
  }

  /**
   * Adds a vertex inside a triangle. One on an inner edge leaves a triangle of no area, which the first flip mends.
   */
  splitTriangle(triangle: number, vertex: number): void {
    const ab = triangle * 3, bc = ab + 1, ca = ab + 2, origins = this.origins.data;
    const a = origins[ab], b = origins[bc], c = origins[ca];
    origins[ca] = vertex;
    const second = this.addTriangle(b, c, vertex), third = this.addTriangle(c, a, vertex);
    this.pair(second, this.twins.data[bc]), this.pair(third, this.twins.data[ca]);
    this.pair(bc, second + 2), this.pair(second + 1, third + 2), this.pair(third + 1, ca);
    this.changed.push3(triangle, second / 3 | 0, third / 3 | 0);
    this.#unchecked.push3(ab, second, third);
    this.#relax(false);
  }

  /** Adds a vertex on a boundary edge. The part after the vertex keeps the edge's label; the part before gets -1. */
  splitBoundary(ab: number, vertex: number): void {
    const ca = previousEdge(ab), origins = this.origins.data, a = origins[ab];
    origins[ab] = vertex;
    const added = this.addTriangle(origins[ca], a, vertex);
    this.pair(added, this.twins.data[ca]), this.pair(added + 2, ca);
    this.#unchecked.push(added), this.#unchecked.push(nextEdge(ab));
    this.#relax(false);
  }

  /**
   * Flips unchecked edges that are not Delaunay. After a new vertex, which is `c` to every edge checked, only the two
   * edges that face it need checking again; in general `allSides` do.
   *
   *       c                 c
   *      / \               /|\
   *     b---a    becomes  b | a
   *      \ /               \|/
   *       d                 d
   */
  #relax(allSides: boolean): void {
    const unchecked = this.#unchecked, origins = this.origins.data, twins = this.twins.data;
    let steps = 0;
    for (; unchecked.length > 0; steps++) {
      const ab = unchecked.data[--unchecked.length], ba = twins[ab];
      if (ba < 0) continue;
      const ca = previousEdge(ab), db = previousEdge(ba), c = origins[ca], d = origins[db];
      if (!inCircle(this.vertices.data, origins[ab], origins[ba], c, d)) continue;
      origins[ab] = d, origins[ba] = c;
      const pastDb = twins[db], pastCa = twins[ca];
      this.pair(ab, pastDb), this.pair(ba, pastCa), this.pair(ca, db);
      unchecked.push(ab), unchecked.push(nextEdge(ba));
      if (allSides) unchecked.push(ba), unchecked.push(nextEdge(ab));
      else this.changed.push(ba / 3 | 0);
      if (steps > 1024) this.#work.spend(steps), steps = 0;
    }
    this.#work.spend(steps);
  }
}

/** A sum of products is wrong by less than this share of their sizes. */
const ROUNDING = 1 / 281_474_976_710_656;

/**
 * Whether `d` lies strictly inside the circle through the triangle a, b, c. For coordinates up to 1024 every term is
 * exact. For larger ones a result within rounding counts as "no", so that flipping always ends.
 */
function inCircle(v: Int32Array, a: number, b: number, c: number, d: number): boolean {
  const x = v[d * 3], z = v[d * 3 + 2];
  const ax = v[a * 3] - x, az = v[a * 3 + 2] - z, bx = v[b * 3] - x, bz = v[b * 3 + 2] - z;
  const cx = v[c * 3] - x, cz = v[c * 3 + 2] - z;
  const liftA = (ax * ax + az * az) * (bz * cx - bx * cz);
  const liftB = (bx * bx + bz * bz) * (cz * ax - cx * az);
  const liftC = (cx * cx + cz * cz) * (az * bx - ax * bz);
  return liftA + liftB + liftC > (Math.abs(liftA) + Math.abs(liftB) + Math.abs(liftC)) * ROUNDING;
}
