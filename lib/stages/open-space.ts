import type { Gaps } from "./filter.ts";
import { type CompactHeightfield, NO_SPAN } from "./heightfield.ts";
import { hasGround } from "./walk.ts";
import { Workspace } from "./workspace.ts";

/** The floor and ceiling that stand in for a column with no gaps left: above every real one. */
const BEYOND = 0x100_0000;

/** What links are computed from. */
type Columns = Pick<CompactHeightfield, "def" | "size" | "first" | "floor" | "headroom">;

/**
 * Links each gap to the neighbours that the agent can step to. A span beside a drop of more than a step is no ground,
 * since voxels overstate floors by up to a cell.
 */
export function buildOpenSpace(gaps: Gaps, work: Workspace = new Workspace(gaps)): CompactHeightfield {
  work.begin("openSpace", gaps);
  const { def, x, z, border, size, first, floor, headroom, triangleCount } = gaps;
  const links = work.int32(floor.length * 4, NO_SPAN), area = work.uint8(floor.length);
  area.set(gaps.area);
  linkColumns(gaps, gaps.underside, links, area);
  const field = { def, x, z, border, size, first, floor, headroom, area, links, triangleCount };
  return hasGround(field) ? field : { ...field, emptyReason: gaps.emptyReason ?? "too-narrow" };
}

/** The links of a field, which follow from its floors and headroom alone: a stored field need not hold them. */
export function linkSpans(columns: Columns): Int32Array {
  const { size, floor } = columns, links = new Int32Array(floor.length * 4).fill(NO_SPAN);
  linkColumns(columns, new Int32Array(size * size), links, new Uint8Array(floor.length));
  return links;
}

/** Meets each pair of neighbouring columns once, from the one at the lower X or Z. */
function linkColumns(columns: Columns, underside: Int32Array, links: Int32Array, area: Uint8Array): void {
  const { size } = columns;
  for (let start = 0; start < size * size; start += size) {
    linkRow(columns, underside, links, area, start, start + size - 1, 1, 2);
    if (start + size < size * size) linkRow(columns, underside, links, area, start, start + size, size, 1);
  }
}

/** Links the columns from `start` up to `end` with those `offset` further on, which lie in `direction`. */
function linkRow(
  { def, first, floor, headroom }: Columns,
  underside: Int32Array,
  links: Int32Array,
  area: Uint8Array,
  start: number,
  end: number,
  offset: number,
  direction: number,
): void {
  const height = def.cells.agentHeight | 0, step = def.cells.agentStep | 0, back = direction ^ 2;
  const sure = Math.min(step, height - 1);
  let column = start - 1 | 0,
    hereEnd = first[start],
    thereEnd = first[start + offset],
    here = hereEnd,
    there = thereEnd;
  // A turn of the loop moves on to the next two columns, or meets one gap of each.
  for (;;) {
    if (here === hereEnd && there === thereEnd) {
      do {
        if (++column === end) return;
        hereEnd = first[column + 1 | 0], thereEnd = first[column + offset + 1 | 0];
      } while (here === hereEnd && there === thereEnd);
      // The common case: two floors a step apart under open sky.
      while (((hereEnd - here ^ 1) | (thereEnd - there ^ 1)) === 0) {
        const rise = floor[here] - floor[there] | 0;
        if ((sure - rise | sure + rise) < 0) break;
        links[here << 2 | direction] = there, links[there << 2 | back] = here;
        if (++column === end) return;
        here = hereEnd, there = thereEnd;
        hereEnd = first[column + 1 | 0], thereEnd = first[column + offset + 1 | 0];
      }
      if (here === hereEnd && there === thereEnd) continue;
    }
    let hereFloor = BEYOND, hereCeiling = BEYOND, thereFloor = BEYOND, thereCeiling = BEYOND;
    if (here < hereEnd) hereFloor = floor[here], hereCeiling = hereFloor + headroom[here];
    if (there < thereEnd) thereFloor = floor[there], thereCeiling = thereFloor + headroom[there];
    if (hereCeiling - thereFloor >= height && thereCeiling - hereFloor >= height) {
      if (hereFloor - thereFloor > step) area[here] = 0;
      else if (thereFloor - hereFloor > step) area[there] = 0;
      else if ((links[here << 2 | direction] & links[there << 2 | back]) < 0) {
        links[here << 2 | direction] = there, links[there << 2 | back] = here;
      }
    }
    // An agent that fits under all of the other column's solids would fall for ever.
    if (hereFloor + height <= underside[column + offset]) area[here] = 0;
    if (thereFloor + height <= underside[column]) area[there] = 0;
    // Both lists are in order, so the gap that ends lower can meet nothing further up.
    if (hereCeiling <= thereCeiling) here++;
    if (thereCeiling <= hereCeiling) there++;
  }
}
