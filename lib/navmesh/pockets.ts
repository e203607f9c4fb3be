/**
 * Finds a tile's dead ends: rooms and nooks with no way out but back into the polygon that led there. A polygon is
 * convex, so where costs are even no shortest path leaves one and returns. A search skips them, bar the goal's.
 */

import type { Edge, Polygon } from "./mesh.ts";

/**
 * Numbers the polygons depth first, from those with portals, and sets `pocket` on each edge that leads into a dead end.
 * These are the subtrees with no edge to anything before their parent: Hopcroft and Tarjan's test for cut vertices.
 */
export function findPockets(polygons: readonly Polygon[]): void {
  const opens = (polygon: Polygon): boolean => polygon.edges.some(({ side }) => side >= 0);
  const stack: { polygon: Polygon; edges: Edge[]; earliest: number }[] = [];
  let count = 0;
  const visit = (polygon: Polygon): void => {
    polygon.order = ++count;
    stack.push({ polygon, edges: polygon.edges.slice(), earliest: opens(polygon) ? 0 : count });
  };
  for (const seed of [...polygons.filter(opens), ...polygons]) {
    if (seed.order === 0) visit(seed);
    while (stack.length > 0) {
      const top = stack.at(-1)!, { polygon, edges, earliest } = top, edge = edges.pop(), beyond = edge?.twin?.polygon;
      if (beyond?.order === 0) visit(beyond);
      else if (beyond) top.earliest = Math.min(earliest, beyond.order);
      if (edge) continue;
      stack.pop();
      polygon.lastOrder = count;
      const parent = stack.at(-1);
      if (!parent) continue;
      parent.earliest = Math.min(parent.earliest, earliest);
      if (earliest < parent.polygon.order) continue;
      for (const door of parent.polygon.edges) {
        if (door.twin && holds(polygon, door.twin.polygon)) door.pocket = polygon;
      }
    }
  }
}

/** Whether the dead end that starts at `pocket` holds a polygon. */
export function holds(pocket: Polygon, polygon: Polygon): boolean {
  return pocket.mesh === polygon.mesh && pocket.order <= polygon.order && polygon.order <= pocket.lastOrder;
}
