import { IntList } from "../int-list.ts";
import type { Workspace } from "../workspace.ts";
import { CONTACT, FLOOR, NEXT, OTHER, RUN_STRIDE, type Runs, X0, X1, Z } from "./runs.ts";

/** The region of a run that is to have none. */
export const DROPPED = -1;

/**
 * Grows regions from runs, one at a time, across their contacts.
 *
 * A run joins only where the region stays a proper polygon with holes, seen from above: it may not lie over a run of
 * the region, nor beside one without a contact, nor touch one at a corner alone. So a region's rings never meet,
 * whatever the level, and a spiral parts into as many regions as it needs.
 */
export class Layers {
  count = 0;
  readonly #records: Int32Array;
  readonly #contacts: Int32Array;
  readonly #regionOf: Int32Array;
  /** The last region that each run was offered to. */
  readonly #offeredTo: Int32Array;
  /** The run that joined last in each row, from row -1, and for each run the one before it. */
  readonly #lastInRow: Int32Array;
  readonly #beforeInRow: Int32Array;
  /** Runs on offer. Level ground goes first, so that a storey is whole before stairs claim the space above it. */
  readonly #level: IntList;
  readonly #sloping: IntList;
  readonly #work: Workspace;

  /** Fills `regionOf`, by run, wherever it holds 0. */
  constructor(runs: Runs, regionOf: Int32Array, rows: number, work: Workspace) {
    this.#records = runs.records.data;
    this.#contacts = runs.contacts.data;
    this.#regionOf = regionOf;
    this.#offeredTo = work.int32(runs.count + 1);
    this.#lastInRow = work.int32(rows + 2);
    this.#beforeInRow = work.int32(runs.count + 1);
    this.#level = new IntList(work, runs.count);
    this.#sloping = new IntList(work, runs.count);
    this.#work = work;
    for (let run = 1; run <= runs.count; run++) if (regionOf[run] === 0) this.#grow(run, ++this.count);
  }

  #grow(seed: number, region: number): void {
    const level = this.#level, sloping = this.#sloping;
    sloping.length = 0;
    this.#join(seed, region);
    for (let next = 0; level.length > 0 || next < sloping.length;) {
      const run = level.length > 0 ? level.data[--level.length] : sloping.data[next++];
      if (this.#fits(run, region)) this.#join(run, region);
    }
  }

  #join(run: number, region: number): void {
    const records = this.#records, contacts = this.#contacts, at = run * RUN_STRIDE, row = records[at + Z] + 1;
    const last = this.#lastInRow[row];
    this.#beforeInRow[run] = this.#regionOf[last] === region ? last : 0;
    this.#lastInRow[row] = run;
    this.#regionOf[run] = region;
    for (let contact = records[at + CONTACT]; contact !== 0; contact = contacts[contact + NEXT]) {
      const other = contacts[contact + OTHER];
      if (this.#regionOf[other] !== 0 || this.#offeredTo[other] === region) continue;
      this.#offeredTo[other] = region;
      (records[other * RUN_STRIDE + FLOOR] === records[at + FLOOR] ? this.#level : this.#sloping).push(other);
    }
  }

  /** Whether the region's runs that touch this one, seen from above, are exactly those that it has contacts with. */
  #fits(run: number, region: number): boolean {
    const records = this.#records, contacts = this.#contacts, at = run * RUN_STRIDE;
    const x0 = records[at + X0], x1 = records[at + X1], z = records[at + Z];
    let unexplained = 0, steps = 0;
    for (let row = z; row < z + 3; row++) {
      const last = this.#lastInRow[row];
      if (this.#regionOf[last] !== region) continue;
      for (let other = last; other !== 0; other = this.#beforeInRow[other], steps++) {
        if (records[other * RUN_STRIDE + X0] <= x1 && records[other * RUN_STRIDE + X1] >= x0) unexplained++;
      }
    }
    for (let contact = records[at + CONTACT]; contact !== 0; contact = contacts[contact + NEXT], steps++) {
      if (this.#regionOf[contacts[contact + OTHER]] === region) unexplained--;
    }
    this.#work.spend(steps);
    return unexplained === 0;
  }
}
