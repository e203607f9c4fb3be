import type { Contours } from "../contours/contours.ts";
import type { Triangulation } from "../triangulation.ts";
import type { Workspace } from "../workspace.ts";

/** A stretch of the sweep line that is inside the region, with the nodes at the ends and the top of its front. */
interface Channel {
  left: number;
  right: number;
  newest: number;
}

/**
 * Triangulates regions with holes in one sweep along Z, in exact integers.
 *
 * Behind the sweep line, each channel has a front: a chain of nodes from its left wall to its right, with finished
 * triangles behind it. A front only ever bulges forward, since a dent is filled with a triangle as soon as it forms.
 * The boundary edge that starts at point p gets the label `~p`.
 */
export class Sweep {
  readonly #mesh: Triangulation;
  readonly #next: Int32Array;
  readonly #previous: Int32Array;
  /** Each point's place in the sweep, as z, then x, then its own index. */
  readonly #keys: Float64Array;
  readonly #order: Float64Array;
  /** By node: its point, its neighbours on the front, and the half-edge or label behind the edge to its right. */
  readonly #point: Int32Array;
  readonly #left: Int32Array;
  readonly #right: Int32Array;
  readonly #behind: Int32Array;
  /** By point: the first half-edge made along the diagonal that reaches it, until the second comes. */
  readonly #waiting: Int32Array;
  readonly #channels: Channel[] = [];
  readonly #work: Workspace;
  #nodeCount = 0;

  constructor({ def, points, next }: Contours, mesh: Triangulation, work: Workspace) {
    const count = next.length;
    this.#mesh = mesh;
    this.#next = next;
    this.#work = work;
    this.#previous = work.int32(count);
    this.#keys = work.float64(count), this.#order = work.float64(count);
    this.#point = work.int32(count * 3), this.#behind = work.int32(count * 3);
    this.#left = work.int32(count * 3), this.#right = work.int32(count * 3);
    this.#waiting = work.int32(count, -1);
    for (let point = 0; point < count; point++) {
      this.#previous[next[point]] = point;
      this.#keys[point] = (points[point * 3 + 2] * (def.tileCells + 1) + points[point * 3]) * count + point;
    }
    this.#order.set(this.#keys);
  }

  /** Triangulates the region that has the points from `start` up to `end`. */
  triangulate(start: number, end: number): void {
    const order = this.#order.subarray(start, end).sort(), count = this.#keys.length;
    for (let i = 0; i < order.length; i++) this.#visit(order[i] - Math.floor(order[i] / count) * count | 0);
  }

  /** Rings run forward along left walls and back along right ones, so a point's neighbours tell what it does. */
  #visit(point: number): void {
    const channels = this.#channels, before = this.#previous[point], after = this.#next[point];
    const endsLeftWall = this.#keys[before] < this.#keys[point], endsRightWall = this.#keys[after] < this.#keys[point];
    const node = this.#addNode(point);
    this.#work.spend(channels.length);
    if (!endsLeftWall && !endsRightWall) {
      if (this.#mesh.turn(before, point, after) > 0) channels.push({ left: node, right: node, newest: node });
      else this.#split(node);
      return;
    }
    let onLeft: Channel | undefined, onRight: Channel | undefined;
    for (const channel of channels) {
      if (endsLeftWall && this.#point[channel.left] === before) onRight = channel;
      if (endsRightWall && this.#point[channel.right] === after) onLeft = channel;
    }
    if (onRight) this.#extendLeft(onRight, node, onRight.left, ~before);
    if (onLeft && onLeft === onRight) this.#attach(this.#behind[node], ~point);
    else if (onLeft) this.#extendRight(onLeft, onLeft.right, node, ~point);
    if (onLeft && onRight) {
      onLeft.right = onRight.right;
      channels[channels.indexOf(onRight)] = channels[channels.length - 1];
      channels.pop();
    }
  }

  /** The tip of a hole or notch parts its channel in two, along a diagonal to the channel's newest point. */
  #split(node: number): void {
    const point = this.#point[node], mesh = this.#mesh;
    const channel = this.#channels.find(({ left, right }) => {
      const a = this.#point[left], b = this.#point[right];
      return mesh.turn(a, this.#next[a], point) > 0 && mesh.turn(this.#previous[b], b, point) > 0;
    })!;
    const top = channel.newest, copy = this.#addNode(this.#point[top]), diagonal = ~(this.#keys.length + point);
    if (top !== channel.right) this.#connect(copy, this.#right[top], this.#behind[top]);
    const other = { left: copy, right: top === channel.right ? copy : channel.right, newest: copy };
    this.#channels.push(other);
    this.#extendRight(channel, top, node, diagonal);
    this.#extendLeft(other, this.#addNode(point), copy, diagonal);
  }

  /** Puts a node at a front's left end, before `old`, and fills the dents to its right. */
  #extendLeft(channel: Channel, node: number, old: number, behind: number): void {
    this.#connect(node, old, behind);
    channel.left = channel.newest = node;
    while (this.#right[node] !== channel.right && this.#fill(this.#right[node]));
  }

  /** Puts a node at a front's right end, after `old`, and fills the dents to its left. */
  #extendRight(channel: Channel, old: number, node: number, behind: number): void {
    this.#connect(old, node, behind);
    channel.right = channel.newest = node;
    while (this.#left[node] !== channel.left && this.#fill(this.#left[node]));
  }

  /** Covers a node with a triangle where the front is dented there. */
  #fill(node: number): boolean {
    const left = this.#left[node], right = this.#right[node], point = this.#point;
    if (this.#mesh.turn(point[left], point[right], point[node]) <= 0) return false;
    const edge = this.#mesh.addTriangle(point[left], point[right], point[node]);
    this.#attach(edge + 1, this.#behind[node]);
    this.#attach(edge + 2, this.#behind[left]);
    this.#connect(left, right, edge);
    return true;
  }

  #attach(edge: number, behind: number): void {
    const diagonalTo = ~behind - this.#keys.length;
    if (diagonalTo < 0) this.#mesh.pair(edge, behind);
    else if (this.#waiting[diagonalTo] < 0) this.#waiting[diagonalTo] = edge;
    else this.#mesh.pair(edge, this.#waiting[diagonalTo]);
  }

  #addNode(point: number): number {
    const node = this.#nodeCount++;
    this.#point[node] = point;
    return node;
  }

  #connect(left: number, right: number, behind: number): void {
    this.#right[left] = right;
    this.#left[right] = left;
    this.#behind[left] = behind;
  }
}
