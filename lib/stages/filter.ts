import type { EmptyReason } from "../tile/tile.ts";
import { type CompactHeightfield, OPEN_SKY } from "./heightfield.ts";
import { areaOf, type Heightfield } from "./rasterize/heightfield.ts";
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
  const { def, x, z, border, size, triangleCount } = solids, most = solids.below.length;
  const first = work.int32(size * size + 1), underside = work.int32(size * size, OPEN_SKY);
  const floor = work.int16(most), headroom = work.int32(most), area = work.uint8(most);
  const gaps = { def, x, z, border, size, first, floor, headroom, area, underside, triangleCount };
  // Solids are listed from the top down and gaps from the bottom up, so the arrays are filled from their ends.
  first[size * size] = most;
  for (let row = size - 1; row >= 0; row--) filterRow(solids, gaps, row * size, row * size + size);
  const unused = first[0], count = most - unused;
  for (let row = 0; row < size; row++) subtract(first, row * size, row * size + size, unused);
  first[size * size] = count;
  gaps.floor = floor.subarray(unused);
  gaps.headroom = headroom.subarray(unused);
  gaps.area = area.subarray(unused);
  work.require("tileSpans", count, "spans");
  return hasGround(gaps) ? gaps : { ...gaps, emptyReason: whyNoGround(solids) };
}

/** A turn of the loop takes one solid, or passes an empty column. */
function filterRow({ bottom, top, ground, below }: Heightfield, gaps: Gaps, start: number, end: number): void {
  const { first, floor, headroom, area, underside } = gaps;
  const height = gaps.def.cells.agentHeight | 0, step = gaps.def.cells.agentStep | 0, sky = OPEN_SKY | 0;
  // `seeking` is the floor of the newest gap, while it has found no ground in or under its solid.
  let gap = first[end], column = end - 1, span = column, ceiling = 0, seeking = sky;
  while (column >= start) {
    const next = below[span];
    if (next !== 0) {
      const level = top[span], face = ground[span], room = span === column ? sky : ceiling - level;
      if (room >= height) floor[--gap] = seeking = level, headroom[gap] = room;
      // The face's height is its upper 25 bits, in subcells; it rounds up as the top did.
      if (seeking - (face + 0x7f80 >> 15) <= step && (face & 127) !== 0) area[gap] = face & 63, seeking = sky;
      ceiling = bottom[span];
      span = next;
      if (next > 0) continue;
      underside[column] = ceiling;
    }
    first[column] = gap;
    span = --column;
  }
}

function subtract(numbers: Int32Array, start: number, end: number, amount: number): void {
  for (let i = start; i < end; i++) numbers[i] -= amount;
}

function whyNoGround({ border, size, ground, below, hasFacesDown }: Heightfield): EmptyReason {
  let anyWalkable = false;
  for (let z = border; z < size - border; z++) {
    for (let column = z * size + border; column < (z + 1) * size - border; column++) {
      if (below[column] === 0) continue;
      for (let span = column; span >= 0; span = below[span]) {
        const area = areaOf(ground[span]);
        if (area === 0) return "unwalkable";
        anyWalkable ||= area !== undefined;
      }
    }
  }
  return anyWalkable ? "no-headroom" : hasFacesDown ? "faces-down" : "too-steep";
}
