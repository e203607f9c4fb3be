import type { EmptyReason } from "../tile/tile.ts";
import { type CompactHeightfield, OPEN_SKY } from "./heightfield.ts";
import { forEachSolid, type Heightfield } from "./rasterize/heightfield.ts";
import { hasGround } from "./walk.ts";
import { Workspace } from "./workspace.ts";

/** The integers of a span in a `Heightfield`. */
const BOTTOM = 0, TOP = 1, GROUND = 2, BELOW = 3;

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
  const { def, x, z, border, size, triangleCount } = solids, most = solids.spans.length / 4;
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

function filterRow({ spans }: Heightfield, gaps: Gaps, start: number, end: number): void {
  const { first, floor, headroom, area, underside } = gaps;
  const height = gaps.def.cells.agentHeight | 0, step = gaps.def.cells.agentStep | 0, sky = OPEN_SKY | 0;
  let gap = first[end];
  for (let column = end - 1 | 0; column >= start; column--) {
    let at = column << 2, below = spans[at | BELOW];
    if (below !== 0) {
      // `seeking` is the floor of the newest gap, while it has found no ground in or under its solid.
      let seeking = sky;
      for (let room = sky;; at = below, below = spans[at | BELOW]) {
        const level = spans[at | TOP], face = spans[at | GROUND];
        if (room >= height) floor[--gap] = seeking = level, headroom[gap] = room;
        // The face's height is its upper 25 bits, in subcells; it rounds up as the top did.
        if (seeking - (face + 0x7f80 >> 15) <= step && (face & 127) !== 0) area[gap] = face & 63, seeking = sky;
        if (below < 0) break;
        room = spans[at | BOTTOM] - spans[below | TOP];
      }
      underside[column] = spans[at | BOTTOM];
    }
    first[column] = gap;
  }
}

function subtract(numbers: Int32Array, start: number, end: number, amount: number): void {
  for (let i = start; i < end; i++) numbers[i] -= amount;
}

function whyNoGround(solids: Heightfield): EmptyReason {
  const { border, size } = solids, areas = new Set<number | undefined>();
  forEachSolid(solids, ({ x, z, area }) => {
    if (Math.min(x, z) >= border && Math.max(x, z) < size - border) areas.add(area && 1);
  });
  if (areas.has(0)) return "unwalkable";
  if (areas.has(1)) return "no-headroom";
  if (areas.size === 0) return "no-geometry";
  return solids.hasFacesDown ? "faces-down" : "too-steep";
}
