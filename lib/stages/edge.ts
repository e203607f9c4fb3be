/** Lists the spans from `start` up to `end` that have area 0 or lack a link, and gives their count. */
export function findEdge(area: Uint8Array, links: Int32Array, start: number, end: number, found: Int32Array): number {
  let count = 0;
  for (let span = start | 0; span < end; span = span + 1 | 0) {
    const at = span << 2;
    // Every span is written, and only those on the edge are kept: there is no branch to mispredict.
    found[count] = span;
    count = count + ((area[span] - 1 | links[at] | links[at | 1] | links[at | 2] | links[at | 3]) >>> 31) | 0;
  }
  return count;
}
