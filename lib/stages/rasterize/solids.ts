import type { Workspace } from "../workspace.ts";

/** What `below` holds in a column with no solid, and in a column's lowest span. */
const EMPTY = 0, LOWEST = -1;

const NO_GROUND = -0x4000_0000, RANK_BITS = 7, RANK_MASK = 127;

/** Faces this many subcells apart or fewer coincide: snapping alone can part them so far on a slope. */
const COINCIDENT = 3;

/** Of two grounds the highest wins, then area 0, then the larger area. */
function winner(a: number, b: number): number {
  const high = Math.max(a, b), low = Math.min(a, b);
  if ((high & RANK_MASK) >= (low & RANK_MASK)) return high;
  return (high >> RANK_BITS) - (low >> RANK_BITS) > COINCIDENT ? high : high & ~RANK_MASK | low & RANK_MASK;
}

/** Fragments wait until there are about this many, so that one tight loop merges them all. */
const BATCH = 1024;

/** The most steps between two looks at the limit: a batch can cover a tall column a thousand times over. */
const MOST_STEPS = 1_048_576;

/**
 * Notes a fragment: the same piece of a face in each column from `start` up to `end`, with its heights in subcells.
 * Gives the offset after it.
 */
export function putFragment(
  fragments: Int32Array,
  at: number,
  start: number,
  end: number,
  low: number,
  high: number,
  rank: number,
): number {
  fragments[at] = start, fragments[at + 1] = end, fragments[at + 2] = low, fragments[at + 3] = high << RANK_BITS | rank;
  return at + 4;
}

/** The arrays of a `Heightfield` while it is being filled. Spans that overlap or touch merge in place. */
export class SolidColumns {
  bottom: Int16Array;
  top: Int16Array;
  ground: Int32Array;
  below: Int32Array;
  /** The spans in use. */
  count = 0;
  /** Where `putFragment` writes, from `pending` on. After `advance` there is room for a row of cells. */
  readonly fragments: Int32Array;
  pending = 0;
  /** The first of the spans that merging has freed. */
  #free = LOWEST;
  readonly #columns: number;
  readonly #work: Workspace;

  constructor(size: number, work: Workspace) {
    const capacity = size * size + Math.min(size * size, 32_768);
    this.count = this.#columns = size * size;
    this.#work = work;
    this.bottom = work.int16(capacity), this.top = work.int16(capacity);
    this.ground = work.int32(capacity), this.below = work.int32(capacity);
    this.fragments = work.int32((BATCH + size) * 4);
  }

  /** Adds one fragment. */
  add(start: number, end: number, low: number, high: number, rank: number): void {
    this.advance(putFragment(this.fragments, this.pending, start, end, low, high, rank));
  }

  /** Accepts the fragments up to an offset. */
  advance(pending: number): void {
    this.pending = pending;
    if (pending >= BATCH * 4) this.flush();
  }

  /** Merges the waiting fragments into the columns. */
  flush(): void {
    for (let at = this.#merge(0); at < this.pending; at = this.#merge(at)) {
      if (this.count < this.below.length) continue;
      const work = this.#work, length = this.count + 1;
      work.require("tileSpans", this.count - this.#columns, "spans");
      this.bottom = work.grow(this.bottom, length), this.top = work.grow(this.top, length);
      this.ground = work.grow(this.ground, length), this.below = work.grow(this.below, length);
    }
    this.pending = 0;
  }

  /**
   * Merges fragments from an offset on, until they end, the arrays are full or it has run long, and gives the offset
   * reached. A turn of the loop moves one span down a column or settles that column; a fragment's top rounds up and its bottom down.
   */
  #merge(at: number): number {
    const { fragments, pending, bottom: bottoms, top: tops, ground: grounds, below } = this;
    let count = this.count, free = this.#free, steps = 0;
    let column = 0, end = 0, span = 0, bottom = 0, top = 0, ground = 0;
    for (; count < below.length && steps < MOST_STEPS; steps++) {
      if (column >= end) {
        if (at === pending) break;
        span = column = fragments[at], end = fragments[at + 1], bottom = fragments[at + 2] >> 8;
        ground = fragments[at + 3], top = (ground >> RANK_BITS) + 255 >> 8;
        if ((ground & RANK_MASK) === 0) ground = NO_GROUND;
        at += 4;
        if (column >= end) continue;
      }
      const next = below[span];
      if (next === EMPTY) {
        bottoms[span] = bottom, tops[span] = top, grounds[span] = ground, below[span] = LOWEST;
      } else if (top < bottoms[span] && next !== LOWEST) {
        span = next;
        continue;
      } else if (top < bottoms[span] || bottom > tops[span]) {
        const added = free === LOWEST ? count++ : free;
        if (added === free) free = below[added];
        below[added] = next, below[span] = added;
        // A span that goes above takes the old one's place, so that no link to that place has to change.
        if (bottom <= tops[span]) span = added;
        else bottoms[added] = bottoms[span], tops[added] = tops[span], grounds[added] = grounds[span];
        bottoms[span] = bottom, tops[span] = top, grounds[span] = ground;
      } else if (next !== LOWEST && tops[next] >= bottom) {
        bottoms[span] = bottoms[next], grounds[span] = winner(grounds[span], grounds[next]);
        below[span] = below[next], below[next] = free, free = next;
        continue;
      } else {
        bottoms[span] = Math.min(bottom, bottoms[span]), tops[span] = Math.max(top, tops[span]);
        grounds[span] = winner(ground, grounds[span]);
      }
      span = ++column;
    }
    this.count = count, this.#free = free;
    this.#work.spend(steps);
    if (column < end) fragments[at -= 4] = column;
    return at;
  }
}
