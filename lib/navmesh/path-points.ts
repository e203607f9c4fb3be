/** Turns a search's legs into points that follow the ground. */

import type { Vec3 } from "../base/types.ts";
import { addCrossings, spotOn } from "./ground.ts";
import type { Polygon, Spot } from "./mesh.ts";
import { distance, EPSILON, norm } from "./plane.ts";
import type { Leg } from "./search/legs.ts";
import type { Path } from "./types.ts";
import { type Settings, toPoint } from "./world.ts";

/** The path from `start` along some legs; complete unless there is a `reason`. */
export function pathAlong(settings: Settings, start: Spot, legs: Leg[], reason: Path["reason"]): Path {
  const points = [toPoint(settings, start)], links: Path["links"] = [];
  let at = start;
  for (const { end: place, polygons, hop } of legs) {
    const end = spotOn(polygons.at(-1)!, place);
    if (distance(at, end) > EPSILON) addLeg(settings, at, end, polygons, points);
    at = hop?.there ?? end;
    if (hop) links.push({ at: points.push(toPoint(settings, at)) - 2, tag: hop.link.tag });
  }
  const length = lengthOf(points);
  return reason ? { status: "partial", reason, points, length, links } : { status: "complete", points, length, links };
}

function lengthOf(points: Vec3[]): number {
  let length = 0;
  for (let i = 1; i < points.length; i++) {
    const a = points[i - 1], b = points[i];
    length += norm(norm(b[0] - a[0], b[2] - a[2]), b[1] - a[1]);
  }
  return length;
}

/**
 * Adds the points of a straight leg, after its first. Of the places where it crosses a detail edge, it keeps those that
 * it needs to stay within half a cell height of the ground.
 */
function addLeg(settings: Settings, from: Spot, to: Spot, polygons: Polygon[], points: Vec3[]): void {
  const dx = to.x - from.x, dz = to.z - from.z, profile = profileOf(from, to, polygons);
  const slack = settings.cellHeight / 2, least = EPSILON / norm(dx, dz);
  // A chord from the last point kept passes near all points since, as long as its slope lies from `low` to `high`.
  let keptShare = 0, keptY = from.y, share = 0, y = from.y, low = -Infinity, high = Infinity;
  for (let i = 0; i < profile.length; i += 2) {
    if (profile[i] - share <= least || profile[i] < 1 && 1 - profile[i] <= least) continue;
    const slope = (profile[i + 1] - keptY) / (profile[i] - keptShare);
    if (slope < low || slope > high) {
      points.push(toPoint(settings, { x: from.x + dx * share, y, z: from.z + dz * share }));
      keptShare = share, keptY = y, low = -Infinity, high = Infinity;
    }
    share = profile[i], y = profile[i + 1];
    low = Math.max(low, (y - slack - keptY) / (share - keptShare));
    high = Math.min(high, (y + slack - keptY) / (share - keptShare));
  }
  points.push(toPoint(settings, to));
}

/** The share of the way and the height wherever a leg crosses a detail edge, and at its end. */
function profileOf(from: Spot, to: Spot, polygons: Polygon[]): number[] {
  const profile: number[] = [];

  if (polygons.every(({ minY, maxY }) => minY === from.y && maxY === to.y && minY === maxY)) return profile;
  for (const polygon of polygons) addCrossings(polygon, from, to.x - from.x, to.z - from.z, profile);
  profile.push(1, to.y);
  return profile;
}
