import type { Workspace } from "../workspace.ts";

/** The integers of a span in a `Heightfield`. */
const BOTTOM = 0, TOP = 1, GROUND = 2, BELOW = 3;

/** What `BELOW` holds in a column with no solid, and in a column's lowest span. */
const EMPTY = 0, LOWEST = -1;

const NO_GROUND = -0x4000_0000, RANK_BITS = 7, RANK_MASK = 127;

/** Faces this many subcells apart or fewer coincide: snapping alone can part them so far on a slope. */
const COINCIDENT = 3;

/** Of two grounds the highest wins, then area 0, then the larger area. */
function winner(a: number, b: number): number {
  const high = Math.max(a, b), low = Math.min(a, b), coincide = (high >> RANK_BITS) - (low >> RANK_BITS) <= COINCIDENT;
  return Math.max(high, high & ~RANK_MASK | low & (coincide ? RANK_MASK : 0));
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
  fragments[at] = start, fragments[at | 1] = end, fragments[at | 2] = low, fragments[at | 3] = high << RANK_BITS | rank;
  return at + 4 | 0;
}

/** The spans of a `Heightfield` while it is being filled. Those that overlap or touch merge in place.
 * One that is merged away leaves its place unused. */
export class SolidColumns {
  spans: Int32Array;
  /** The integers in use. */
  length = 0;
  /** Where `putFragment` writes, from `pending` on. After `advance` there is room for a row of cells. */
  readonly fragments: Int32Array;
  pending = 0;
  readonly #columns: number;
  readonly #work: Workspace;

  constructor(size: number, work: Workspace) {
    this.#columns = size * size;
    this.#work = work;
    this.length = size * size * 4;
    this.spans = work.int32(this.length + Math.min(this.length, 65_536));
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
    for (let at = 0; at < this.pending; at = this.#merge(at)) {
      if (this.length + 4 <= this.spans.length) continue;
      this.#work.require("tileSpans", this.length / 4 - this.#columns, "spans");
      this.spans = this.#work.grow(this.spans, this.length + 4);
    }
    this.pending = 0;
  }

  /**
   * Merges fragments from an offset on, until they end, `spans` is full or it has run long, and gives the offset
   * reached. A turn of the loop moves one span down a column or settles that column.
   */
  #merge(next: number): number {
    const { fragments, spans } = this, pending = this.pending | 0, full = spans.length - 4;
    let length = this.length | 0, stepsLeft = MOST_STEPS;
    let head = 0, end = 0, at = 0, bottom = 0, top = 0, ground = 0;
    for (; stepsLeft > 0; stepsLeft = stepsLeft - 1 | 0) {
      if (head >= end) {
        if (next === pending) break;
        at = head = fragments[next] << 2, end = fragments[next | 1] << 2, ground = fragments[next | 3];
        // Tops round up, and bottoms down.
        bottom = fragments[next | 2] >> 8, top = (ground >> RANK_BITS) + 255 >> 8;
        if ((ground & RANK_MASK) === 0) ground = NO_GROUND;
        next = next + 4 | 0;
        if (head >= end) continue;
      }
      const below = spans[at | BELOW];
      if (below === EMPTY) {
        spans[at | BOTTOM] = bottom, spans[at | TOP] = top, spans[at | GROUND] = ground, spans[at | BELOW] = LOWEST;
        at = head = head + 4 | 0;
        continue;
      }
      const oldBottom = spans[at | BOTTOM], oldTop = spans[at | TOP];
      if (top < oldBottom && below !== LOWEST) {
        at = below;
        continue;
      }
      if (top < oldBottom || bottom > oldTop) {
        if (length > full) break;
        const added = length;
        length = length + 4 | 0;
        spans[added | BELOW] = below, spans[at | BELOW] = added;
        // A span that goes above takes the old one's place, so that no link to that place has to change.
        if (top < oldBottom) at = added;
        else spans[added | BOTTOM] = oldBottom, spans[added | TOP] = oldTop, spans[added | GROUND] = spans[at | GROUND];
        spans[at | BOTTOM] = bottom, spans[at | TOP] = top, spans[at | GROUND] = ground;
      } else if (bottom < oldBottom && below !== LOWEST && spans[below | TOP] >= bottom) {
        spans[at | BOTTOM] = spans[below | BOTTOM],
          spans[at | GROUND] = winner(spans[at | GROUND], spans[below | GROUND]);
        spans[at | BELOW] = spans[below | BELOW];
        continue;
      } else {
        spans[at | BOTTOM] = Math.min(bottom, oldBottom), spans[at | TOP] = Math.max(top, oldTop);
        if (ground !== NO_GROUND) spans[at | GROUND] = winner(ground, spans[at | GROUND]);
      }
      at = head = head + 4 | 0;
    }
    this.length = length;
    this.#work.spend(MOST_STEPS - stepsLeft);
    // The fragment in hand goes on from the column reached.
    fragments[next - 4] = head >> 2;
    return next - (head < end ? 4 : 0);
  }
}
