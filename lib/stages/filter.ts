import type { EmptyReason } from "../tile/tile.ts";
import { type CompactHeightfield, OPEN_SKY } from "./heightfield.ts";
import {
  BELOW,
  BLOCKED_RANK,
  BOTTOM,
  EMPTY,
  GROUND,
  type Heightfield,
  LOWEST,
  NO_GROUND,
  RANK_BITS,
  RANK_MASK,
  roundUp,
  SPAN_STRIDE,
  TOP,
} from "./rasterize/solids.ts";
import { hasGround } from "./walk.ts";
import { Workspace } from "./workspace.ts";

/** The gaps that the agent fits in, not yet linked to their neighbours. */
export interface Gaps extends Omit<CompactHeightfield, "links"> {
  /** The bottom of each column's lowest solid, under which there is only a fall; 2^20 where it has no solid. */
  readonly underside: Int32Array;
}

/**
 * Keeps the gaps above solids that are as tall as the agent. A gap's floor is ground where a walkable face lies at
 * most a step under it, so that the agent steps over kerbs and low clutter, but never over area 0.
 */
export function filter(solids: Heightfield, work: Workspace = new Workspace(solids)): Gaps {
  work.begin("filter", solids);
  const { def, x, z, border, size, spans, triangleCount } = solids, most = spans.length / SPAN_STRIDE;
  const first = work.int32(size * size + 1), underside = work.int32(size * size, OPEN_SKY);
  const floor = work.int16(most), headroom = work.int32(most), area = work.uint8(most);
  const gaps = { def, x, z, border, size, first, floor, headroom, area, underside, triangleCount };
  for (let row = 0; row < size; row++) filterRow(spans, gaps, row * size, row * size + size, work);
  const count = first[size * size];
  gaps.floor = floor.subarray(0, count);
  gaps.headroom = headroom.subarray(0, count);
  gaps.area = area.subarray(0, count);
  work.require("tileSpans", count, "spans");
  return hasGround(gaps) ? gaps : { ...gaps, emptyReason: whyNoGround(solids) };
}

function filterRow(spans: Int32Array, gaps: Gaps, start: number, end: number, work: Workspace): void {
  const { first, floor, headroom, area, underside } = gaps, { agentHeight, agentStep } = gaps.def.cells;
  let count = first[start];
  for (let column = start; column < end; column++) {
    let at = column * SPAN_STRIDE;
    if (spans[at + BELOW] !== EMPTY) {
      const highest = count;
      let ceiling = spans[at + TOP] + OPEN_SKY;
      do {
        const top = spans[at + TOP];
        if (ceiling - top >= agentHeight) {
          let ground = spans[at + GROUND];
          if (ground === NO_GROUND) ground = groundUnder(spans, at, top - agentStep, work);
          floor[count] = top;
          headroom[count] = ceiling - top;
          area[count++] = top - roundUp(ground >> RANK_BITS) <= agentStep ? ground & BLOCKED_RANK - 1 : 0;
        }
        ceiling = spans[at + BOTTOM];
        at = spans[at + BELOW];
      } while (at !== LOWEST);
      underside[column] = ceiling;
      if (count - highest > 1) reverse(gaps, highest, count - 1);
    }
    first[column + 1] = count;
  }
}

/** The first ground in the spans under `at`, looking no lower than `limit`. */
function groundUnder(spans: Int32Array, at: number, limit: number, work: Workspace): number {
  for (at = spans[at + BELOW]; at !== LOWEST && spans[at + TOP] >= limit; at = spans[at + BELOW]) {
    if (spans[at + GROUND] !== NO_GROUND) return spans[at + GROUND];
    work.spend(1);
  }
  return NO_GROUND;
}

/** Solids are listed from the top down, and gaps from the bottom up. */
function reverse({ floor, headroom, area }: Gaps, i: number, j: number): void {
  for (; i < j; i++, j--) {
    const oldFloor = floor[i], oldHeadroom = headroom[i], oldArea = area[i];
    floor[i] = floor[j], headroom[i] = headroom[j], area[i] = area[j];
    floor[j] = oldFloor, headroom[j] = oldHeadroom, area[j] = oldArea;
  }
}

function whyNoGround({ def, border, size, spans, hasFacesDown }: Heightfield): EmptyReason {
  let anyWalkable = false;
  for (let z = border; z < border + def.tileCells; z++) {
    for (let x = border; x < border + def.tileCells; x++) {
      const highest = (z * size + x) * SPAN_STRIDE;
      if (spans[highest + BELOW] === EMPTY) continue;
      for (let at = highest; at !== LOWEST; at = spans[at + BELOW]) {
        if ((spans[at + GROUND] & RANK_MASK) === BLOCKED_RANK) return "unwalkable";
        anyWalkable ||= spans[at + GROUND] !== NO_GROUND;
      }
    }
  }
  return anyWalkable ? "no-headroom" : hasFacesDown ? "faces-down" : "too-steep";
}
