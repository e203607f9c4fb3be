/**
 * An any-angle A* over cones of sight, after Polyanya (Cui, Harabor and Grastien, 2017).
 *
 * A shortest path is straight but for the corners that it bends round. So the search looks out from a root, polygon by
 * polygon, through a cone that each edge narrows. A corner that comes into view becomes a root in turn, and looks into
 * the shadow behind it.
 *
 *                          . . . corner ░░░░░░░░░
 *              root  . . .         │ ░░ shadow ░░
 *                    . . .    wall │ ░░░░░░░░░░░░
 *
 * Where the cost changes, a path may bend anywhere along the edge. There sight ends, and evenly spaced roots carry on.
 */

import { Heap } from "./heap.ts";
import { hopsOn, isOpen, remember } from "./links.ts";
import { across, type Edge, type Mark, type Polygon, type Spot } from "./mesh.ts";
import { between, clamp, cross, distance, EPSILON, norm, type Place, segmentDistance } from "./plane.ts";
import { passage, type Query } from "./query.ts";
import { Root, View } from "./search-nodes.ts";

/** Overstating the way left by this much skips near ties, and makes a path that much longer at worst. */
const HASTE = 1.004;

/** A cost must fall below this share of another to count as less, so that rounding breaks no tie. */
const CLEARLY = 1 - 1e-11;

/** Roots on a change of cost lie this share of the distance between the ends apart, and 1 to 8 cells. */
const SPACING = 1 / 24;

let searches = 0;

/** A search from one spot to another. Corners hold its marks, so no other search may run until it is over. */
export class Search {
  /** The nodes made so far. */
  nodes = 0;
  /** The end of the best path, once that is known. */
  arrival: Root | undefined;
  /** Of the views taken so far, the one that came nearest to the goal. */
  closest: View | undefined;
  #closestGap = Infinity;
  readonly #id = ++searches;
  readonly #open = new Heap<Root | View>();
  /** The marks of roots that are not corners: by link, and by edge where the cost changes. */
  readonly #marks = new Map<object, number[]>();
  readonly #pace: number;
  readonly #spacing: number;

  constructor(readonly query: Query, start: Spot, readonly goal: Spot) {
    this.#pace = query.leastCost * HASTE;
    this.#spacing = clamp(distance(start, goal) * SPACING, 1, 8);
    this.#lookAround(new Root(start.x, start.z, 0, start.polygon, undefined, undefined, 0, undefined));
  }

  /** Goes on until it arrives, has nowhere left to go, or has made more than `maxNodes`. Tells if it is the last. */
  run(maxNodes: number): boolean {
    for (let node; !this.arrival && (node = this.#open.pop());) {
      if (node instanceof View) this.#enter(node);
      else if (node.polygon === this.goal.polygon && node.x === this.goal.x && node.z === this.goal.z) {
        this.arrival = node;
      } else if (!this.#isOutdone(node)) node.turn === 0 ? this.#lookAround(node) : this.#lookBehind(node);
      if (this.nodes > maxNodes && !this.arrival) return true;
    }
    return false;
  }

  #costOf(mark: Mark): number {
    return mark.search === this.#id ? mark.cost : Infinity;
  }

  #isOutdone({ corner, cost }: Root): boolean {
    return corner !== undefined && corner.cost < cost;
  }

  #pushRoot(root: Root): void {
    this.nodes++;
    this.#open.push(root.cost + distance(root, this.goal) * this.#pace, root);
  }

  /** Looks in all directions, through every polygon that touches the root. */
  #lookAround(root: Root): void {
    const polygons = [root.polygon], { costs } = this.query;
    // A root on a change of cost was reached from the edge's other side, and has nothing to gain there.
    const forwardOnly = root.seenIn && !root.corner && !root.hop;
    for (const polygon of polygons) {
      this.#scan(new View(root, polygon, undefined, undefined, 0, 0, 0, 0), costs[polygon.area]);
      if (forwardOnly) return;
      for (const edge of polygon.edges) {
        const beyond = segmentDistance(edge, edge.next, root) <= EPSILON && passage(this.query, edge)?.polygon;
        if (beyond && !polygons.includes(beyond)) polygons.push(beyond);
      }
    }
  }

  /** Looks into a corner's shadow: from the ray that grazed it, round to the wall. */
  #lookBehind(root: Root): void {
    const from = root.seenIn!.root, left = root.turn > 0, cost = this.query.costs[root.polygon.area];
    let dx = root.x - from.x, dz = root.z - from.z;
    for (let corner = root.corner; corner; corner = this.#rotate(corner, left), dx = dz = 0) {
      const { polygon } = corner;
      const view = left
        ? new View(root, polygon, undefined, undefined, dx, dz, 0, 0)
        : new View(root, polygon, undefined, undefined, 0, 0, dx, dz);
      this.#scan(view, cost);
    }
  }

  /** The same corner in the next polygon round it, to the left or the right. */
  #rotate(corner: Edge, left: boolean): Edge | undefined {
    return left ? passage(this.query, corner.previous) : passage(this.query, corner)?.next;
  }

  #enter(view: View): void {
    const entry = view.entry!, { goal, query } = this;
    if (this.#isOutdone(view.root) || this.#isBeaten(view)) return;
    const gap = Math.abs(entry.x + entry.next.x - 2 * goal.x) + Math.abs(entry.z + entry.next.z - 2 * goal.z);
    if (gap < this.#closestGap) {
      this.#closestGap = gap;
      this.closest = view;
    }
    this.#scan(view, query.costs[view.polygon.area]);
  }

  #isBeaten({ entry, startBeats, endBeats }: View): boolean {
    return this.#costOf(entry!) < startBeats || this.#costOf(entry!.next) < endBeats;
  }

  /** Takes in all that a view holds: corners, the edges that lead on, links, and the goal. `cost` is that of a cell. */
  #scan(view: View, cost: number): void {
    const { root, polygon, entry, rightX, rightZ, leftX, leftZ } = view, { world, costs } = this.query;
    const first = entry ? entry.next : polygon.edges[0], last = entry ?? first;
    // For the edge's start p and its end q: how far inside the right ray and the left ray they lie.
    let edge = first, px = edge.x - root.x, pz = edge.z - root.z;
    let pRight = cross(rightX, rightZ, px, pz), pLeft = cross(px, pz, leftX, leftZ);
    do {
      const { next } = edge, qx = next.x - root.x, qz = next.z - root.z;
      const qRight = cross(rightX, rightZ, qx, qz), qLeft = cross(qx, qz, leftX, leftZ);
      if (qRight >= 0 && qLeft >= 0 && next !== entry) this.#reachCorner(view, next, root.cost + norm(qx, qz) * cost);
      const twin = pRight < 0 && qRight <= 0 || qLeft < 0 && pLeft <= 0 ? undefined : across(world, edge);
      if (twin === undefined) {
        // A wall, or out of view.
      } else if (costs[twin.polygon.area] !== cost) this.#reachBorder(view, twin, cost);
      else if (cross(px, pz, qx, qz) > EPSILON / 4) {
        const cutRight = pRight < 0, cutLeft = qLeft < 0;
        const beyond = new View(
          root,
          twin.polygon,
          view,
          twin,
          cutRight ? rightX : px,
          cutRight ? rightZ : pz,
          cutLeft ? leftX : qx,
          cutLeft ? leftZ : qz,
        );
        this.#pushView(beyond, cutRight ? pRight / (pRight - qRight) : 0, cutLeft ? pLeft / (pLeft - qLeft) : 1, cost);
      }
      edge = next, px = qx, pz = qz, pRight = qRight, pLeft = qLeft;
    } while (edge !== last);

    if (polygon === this.goal.polygon && view.sees(this.goal)) this.#reachPlace(view, this.goal, polygon, cost);
    if (polygon.mesh.tile.links.length > 0) this.#reachLinks(view, cost);
  }

  /** Queues a view. Its rays cut the entry at shares `from` and `to` of the way from the right end to the left. */
  #pushView(view: View, from: number, to: number, cost: number): void {
    const { root } = view, q = view.entry!, p = q.next, dx = q.x - p.x, dz = q.z - p.z, width = norm(dx, dz);
    const ax = p.x - root.x + dx * from, az = p.z - root.z + dz * from, toA = norm(ax, az);
    const bx = p.x - root.x + dx * to, bz = p.z - root.z + dz * to, toB = norm(bx, bz);
    // A path that walks along the entry from one end loses ground on the root at no step. So if it wins at the near
    // end of the interval it may still lose at the far end, but if it wins at the far end it wins all over.
    view.endBeats = (root.cost + toB * cost) * CLEARLY - width * to * cost;
    view.startBeats = (root.cost + toA * cost) * CLEARLY - width * (1 - from) * cost;
    if (this.#isBeaten(view)) return;

    // The shortest way to the goal through the interval. A goal on the root's side is as far as its mirror image.
    let gx = this.goal.x - root.x, gz = this.goal.z - root.z;
    const behind = 2 * Math.max(0, cross(dx, dz, gx - ax, gz - az)) / (width * width);
    gx -= behind * dz;
    gz += behind * dx;
    const rest = cross(ax, az, gx, gz) < 0
      ? toA * cost + norm(gx - ax, gz - az) * this.#pace
      : cross(gx, gz, bx, bz) < 0
      ? toB * cost + norm(gx - bx, gz - bz) * this.#pace
      : norm(gx, gz) * this.#pace;
    this.nodes++;
    this.#open.push(root.cost + rest, view);
  }

  /** Marks a corner in all polygons round it, and makes it a root if a path may bend there. */
  #reachCorner(view: View, corner: Edge, total: number): void {
    if (!(total < this.#costOf(corner) * CLEARLY)) return;
    const { costs } = this.query, { x, z } = corner, cost = costs[corner.polygon.area];
    const dx = x - view.root.x, dz = z - view.root.z;
    let mixed = false, closed = false, leftShadow: Edge | undefined, rightShadow: Edge | undefined;
    for (let turn = 1; turn >= -1 && !closed; turn -= 2) {
      // Turning from where the ray came, the shadow starts in the polygon where the turn has made half a circle.
      let shadow: Edge | undefined, at: Edge | undefined = corner;
      do {
        at.search = this.#id;
        at.cost = total;
        mixed ||= costs[at.polygon.area] !== cost;
        const far = turn > 0 ? at.previous : at.next, side = cross(dx, dz, far.x - x, far.z - z) * turn;
        if (side > 0 || side === 0 && dx * (far.x - x) + dz * (far.z - z) > 0) shadow ??= at;
        at = this.#rotate(at, turn > 0);
      } while (at && at !== corner);
      closed = at === corner;
      if (turn > 0) leftShadow = shadow;
      else rightShadow = shadow;
    }
    if (mixed) this.#pushRoot(new Root(x, z, total, corner.polygon, view, corner, 0, undefined));
    if (mixed || closed) return;
    if (leftShadow) this.#pushRoot(new Root(x, z, total, leftShadow.polygon, view, leftShadow, 1, undefined));
    if (rightShadow) this.#pushRoot(new Root(x, z, total, rightShadow.polygon, view, rightShadow, -1, undefined));
  }

  /** Makes roots along an edge that leads into a polygon of another cost. */
  #reachBorder(view: View, entry: Edge, cost: number): void {
    const { root } = view, farCost = this.query.costs[entry.polygon.area];
    if (farCost === Infinity) return;
    const width = distance(entry, entry.next),
      parts = Math.ceil(width / this.#spacing),
      stride = width / parts * farCost;
    const marks = remember(this.#marks, entry, () => Array(parts + 1).fill(Infinity));
    marks[0] = this.#costOf(entry);
    marks[parts] = this.#costOf(entry.next);
    for (let i = 1; i < parts; i++) {
      const place = between(entry, entry.next, i / parts), total = root.cost + distance(root, place) * cost;
      if (!(total < marks[i] * CLEARLY) || !view.sees(place)) continue;
      marks[i] = total;
      // A corner at the edge's end that gets here for less, along the far side, sees all that this root would.
      if (Math.min(marks[0] + stride * i, marks[parts] + stride * (parts - i)) < total * CLEARLY) continue;
      this.#reachPlace(view, place, entry.polygon, cost);
    }
  }

  #reachPlace(view: View, place: Place, polygon: Polygon, cost: number): void {
    const total = view.root.cost + distance(view.root, place) * cost;
    this.#pushRoot(new Root(place.x, place.z, total, polygon, view, undefined, 0, undefined));
  }

  #reachLinks(view: View, cost: number): void {
    const { query } = this, { root } = view;
    for (const hop of hopsOn(query.world, view.polygon)) {
      const { here, there } = hop;
      if (!there || !hop.outgoing || !isOpen(query, hop) || !view.sees(here)) continue;
      const length = norm(distance(here, there), (there.y - here.y) / query.world.settings.cellSize);
      const total = root.cost + distance(root, here) * cost + length * query.costs[hop.link.area];
      const marks = remember(this.#marks, hop, () => [Infinity]);
      if (!(total < marks[0] * CLEARLY)) continue;
      marks[0] = total;
      this.#pushRoot(new Root(there.x, there.z, total, there.polygon, view, undefined, 0, hop));
    }
  }
}
