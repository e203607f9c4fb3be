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

/** Room at the start for spans under the highest: three a column, up to this many. Most tiles then never grow. */
const SPARE_SPANS = 65_536;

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

/**
 * The spans of a `Heightfield` while it is being filled. Those that overlap or touch merge in place, and one that is
 * merged away leaves its place unused.
 */
export class SolidColumns {
  spans: Int32Array;
  /** The integers in use. */
  length = 0;
  /** Where `putFragment` writes, from `pending` on. After `advance` there is room for a row of cells. */
  readonly fragments: Int32Array;
  pending = 0;
  readonly #size: number;
  /** Room for all that `tileSpans` admits, and for the fragment that passes it. */
  readonly #mostLength: number;
  readonly #work: Workspace;

  constructor(size: number, tileSpans: number, work: Workspace) {
    this.#size = size;
    this.#mostLength = (size * size + tileSpans + size) * 4;
    this.#work = work;
    this.length = size * size * 4;
    this.spans = work.unset(Int32Array, this.length + Math.min(this.length * 3, SPARE_SPANS * 4));
    this.spans.fill(EMPTY, 0, this.length);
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
    for (let next = 0; next < this.pending;) {
      // A fragment adds a span to each of its columns at most.
      if (this.length + this.#size * 4 > this.spans.length) {
        // Doubling leaves the least garbage behind this, the largest array of a bake.
        this.spans = this.#work.grow(this.spans, Math.min(this.spans.length * 2, this.#mostLength));
      }
      next = this.#merge(next);
      this.#work.require("tileSpans", this.length / 4 - this.#size * this.#size, "spans");
    }
    this.pending = 0;
  }

  /**
   * Merges fragments from an offset on, until they end, room may run out or it has run long. Gives the offset reached.
   */
  #merge(next: number): number {
    const { fragments, spans } = this, pending = this.pending | 0, full = spans.length - this.#size * 4 | 0;
    let length = this.length | 0, steps = 0;
    for (; next < pending && length <= full && steps < MOST_STEPS; next = next + 4 | 0) {
      const face = fragments[next | 3], ground = (face & RANK_MASK) === 0 ? NO_GROUND : face;
      // Tops round up, and bottoms down.
      const bottom = fragments[next | 2] >> 8, top = (face >> RANK_BITS) + 255 >> 8, end = fragments[next | 1] << 2;
      for (let head = fragments[next] << 2; head < end; head = head + 4 | 0, steps = steps + 1 | 0) {
        let at = head, below = spans[at | BELOW];
        if (below === EMPTY) {
          setSpan(spans, at, bottom, top, ground, LOWEST);
          continue;
        }
        for (; below !== LOWEST && top < spans[at | BOTTOM]; steps = steps + 1 | 0) {
          at = below, below = spans[at | BELOW];
        }
        const oldBottom = spans[at | BOTTOM], oldTop = spans[at | TOP], oldGround = spans[at | GROUND];
        if (top < oldBottom) {
          setSpan(spans, length, bottom, top, ground, below);
          spans[at | BELOW] = length, length = length + 4 | 0;
        } else if (bottom > oldTop) {
          // The old span moves down the list, so that no link to its place has to change.
          setSpan(spans, length, oldBottom, oldTop, oldGround, below);
          setSpan(spans, at, bottom, top, ground, length);
          length = length + 4 | 0;
        } else {
          let lowest = Math.min(bottom, oldBottom), best = winner(ground, oldGround);
          for (; below !== LOWEST && spans[below | TOP] >= bottom; below = spans[below | BELOW]) {
            lowest = Math.min(lowest, spans[below | BOTTOM]), best = winner(best, spans[below | GROUND]);
          }
          setSpan(spans, at, lowest, Math.max(top, oldTop), best, below);
        }
      }
    }
    this.length = length;
    this.#work.spend(steps);
    return next;
  }
}

function setSpan(spans: Int32Array, at: number, bottom: number, top: number, ground: number, below: number): void {
  spans[at | BOTTOM] = bottom, spans[at | TOP] = top, spans[at | GROUND] = ground, spans[at | BELOW] = below;
}
