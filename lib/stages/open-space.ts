import { findEdge } from "./edge.ts";
import { type Gaps, hasDrop } from "./filter.ts";
import { type CompactHeightfield, NO_SPAN } from "./heightfield.ts";
import { hasGround } from "./walk.ts";
import { Workspace } from "./workspace.ts";

/** What links are computed from. */
type Columns = Pick<CompactHeightfield, "def" | "size" | "first" | "floor" | "headroom">;

/**
 * Links each gap to the neighbours that the agent can step to. A span beside a drop of more than a step is no ground,
 * since voxels overstate floors by up to a cell.
 */
export function buildOpenSpace(gaps: Gaps, work: Workspace = new Workspace(gaps)): CompactHeightfield {
  work.begin("openSpace", gaps, gaps.solids);
  const { def, x, z, border, size, first, floor, headroom, solids: { triangleCount } } = gaps;
  const links = linkSpans(gaps, work.int32(floor.length * 4, NO_SPAN)), area = work.uint8(floor.length);
  const field = { def, x, z, border, size, first, floor, headroom, area, links, triangleCount };
  area.set(gaps.area);
  const edge = work.int32(mostInRow(gaps));
  for (let row = 1; row < size - 1; row++) dropLedges(field, gaps, row * size + 1, row * size + size - 1, edge, work);
  return hasGround(field) ? field : { ...field, emptyReason: gaps.emptyReason ?? "too-narrow" };
}

/** The links of a field, which follow from its floors and headroom alone: a stored field need not hold them. */
export function linkSpans(
  columns: Columns,
  links: Int32Array = new Int32Array(columns.floor.length * 4).fill(NO_SPAN),
): Int32Array {
  const { size, first } = columns;
  for (let row = 0; row < size; row++) {
    const start = row * size, end = start + size;
    if (first[start] === first[end]) continue;
    const from = columnOf(first, first[start], start, end), to = columnOf(first, first[end] - 1, start, end) + 1;
    linkRow(columns, links, from, to - 1, 1, 2);
    if (row + 1 < size) linkRow(columns, links, from, to, size, 1);
  }
  return links;
}

/** Links the columns from `start` up to `end` with those `offset` further on, which lie in `direction`. */
function linkRow(
  columns: Columns,
  links: Int32Array,
  start: number,
  end: number,
  offset: number,
  direction: number,
): void {
  const { def, first, floor, headroom } = columns, height = def.cells.agentHeight | 0, step = def.cells.agentStep | 0;
  const forth = direction | 0, back = direction ^ 2;
  let column = start | 0, hereEnd = first[start], thereEnd = first[start + offset], here = hereEnd, there = thereEnd;
  while (column < end) {
    column = column + 1 | 0;
    here = hereEnd, there = thereEnd, hereEnd = first[column], thereEnd = first[column + offset | 0];
    if (here === hereEnd || there === thereEnd) continue;
    // A turn of this loop meets two spans, and moves on to the next two columns where it has used up one of these.
    do {
      const rise = floor[there] - floor[here];
      // No term is negative where the floors are a step apart and the agent fits under both ceilings from either.
      if ((step - rise | step + rise | headroom[here] - rise - height | headroom[there] + rise - height) >= 0) {
        links[here << 2 | forth] = there, links[there << 2 | back] = here;
        here = here + 1 | 0, there = there + 1 | 0;
      } else {
        // Both lists are in order, so the lower of two that do not fit can fit nothing further up.
        const hereIsLower = -rise >>> 31;
        here = here + hereIsLower | 0, there = there + 1 - hereIsLower | 0;
      }
      if (here < hereEnd && there < thereEnd) continue;
      if (column === end) return;
      column = column + 1 | 0;
      here = hereEnd, there = thereEnd, hereEnd = first[column], thereEnd = first[column + offset | 0];
    } while (here < hereEnd && there < thereEnd);
  }
}

/** Looks for a drop wherever a span in the columns from `start` up to `end` lacks a link. */
function dropLedges(
  { def, size, first, floor, headroom, area, links }: CompactHeightfield,
  { solids }: Gaps,
  start: number,
  end: number,
  edge: Int32Array,
  work: Workspace,
): void {
  const count = findEdge(area, links, first[start], first[end], edge), { agentHeight, agentStep } = def.cells;
  for (let i = 0, column = start; i < count; i++) {
    const span = edge[i];
    while (first[column + 1] <= span) column++;
    for (let direction = 0; direction < 4; direction++) {
      if (links[span << 2 | direction] >= 0) continue;
      const beside = column + (direction & 1 ? (2 - direction) * size : direction - 1);
      if (hasDrop(solids.spans, beside, floor[span], headroom[span], agentHeight, agentStep, work)) area[span] = 0;
    }
  }
}

/** The column that holds a span, among those from `start` up to `end`. */
function columnOf(first: Int32Array, span: number, start: number, end: number): number {
  while (end - start > 1) {
    const middle = start + end >> 1;
    if (first[middle] <= span) start = middle;
    else end = middle;
  }
  return start;
}

function mostInRow({ size, first }: Columns): number {
  let most = 0;
  for (let start = 0; start < size * size; start += size) most = Math.max(most, first[start + size] - first[start]);
  return most;
}
