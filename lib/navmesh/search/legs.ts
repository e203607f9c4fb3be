/** Reads a path back from a search. */

import type { Hop } from "../links.ts";
import type { Polygon } from "../mesh.ts";
import { between, cross, gap, norm, type Place } from "../plane.ts";
import type { Search } from "./search.ts";
import { In } from "./views.ts";

/** A straight part of a path, and the link that follows it, if one does. */
export interface Leg {
  readonly end: Place;
  /** The polygons that it crosses, in order. */
  readonly polygons: Polygon[];
  readonly hop: Hop | undefined;
}

/** The legs from a search's start to its goal or, if it has not arrived, to as near as it came. */
export function legsOf(search: Search): Leg[] {
  const { graph, roots, views: { table } } = search, legs: Leg[] = [];
  for (let stop = search.arrival ?? nearestStop(search); stop.seenIn >= 0; stop = roots[table[stop.seenIn + In.ROOT]]) {
    const polygons: Polygon[] = [], { hop } = stop;
    for (let view = stop.seenIn; view >= 0; view = table[view + In.PARENT] | 0) {
      polygons.push(graph.source(table[view + In.ENTRY] | 0).polygon);
    }
    legs.push({ end: hop?.here ?? stop, polygons: polygons.reverse(), hop });
  }
  return legs.reverse();
}

/** Of the roots, and the middles of the views' entries, the one nearest to the goal. */
function nearestStop({ graph, goal, roots, views }: Search): Place & { seenIn: number; hop?: Hop } {
  const { table } = views, { cellSize } = graph.query.world.settings;
  let nearest: Place & { seenIn: number } = roots[0], least = Infinity;
  const offer = (stop: typeof nearest, edge: number): void => {
    const { minY, maxY } = graph.source(edge).polygon;
    const cells = norm(norm(stop.x - goal.x, stop.z - goal.z), gap(goal.y, minY, maxY) / cellSize);
    if (cells < least) nearest = stop, least = cells;
  };
  for (const root of roots) offer(root, root.edge);
  for (let view = 0; view < views.length; view += In.WIDTH) {
    if (table[view + In.PARENT] < 0) continue;
    const root = roots[table[view + In.ROOT]], entry = graph.source(table[view + In.ENTRY]), { next } = entry;
    const share = (ray: number): number =>
      cross(table[ray], table[ray + 1], root.x - entry.x, root.z - entry.z) /
      cross(table[ray], table[ray + 1], next.x - entry.x, next.z - entry.z);
    const { x, z } = between(entry, next, (share(view + In.RIGHT_X) + share(view + In.LEFT_X)) / 2);
    offer({ x, z, seenIn: view }, table[view + In.ENTRY]);
  }
  return nearest;
}
