import type { Workspace } from "./workspace.ts";

/** Integers in a typed array that grows. `data` is replaced when it does, so read it anew after `push` or `append`. */
export class IntList {
  data: Int32Array;
  length = 0;
  readonly #work: Workspace;

  constructor(work: Workspace, capacity: number) {
    this.#work = work;
    this.data = work.int32(capacity);
  }

  /** Makes room for `count` more numbers at the end, and gives the index of the first. */
  append(count: number): number {
    const at = this.length;
    this.length += count;
    if (this.length > this.data.length) this.data = this.#work.grow(this.data, this.length);
    return at;
  }

  push(value: number): void {
    const at = this.append(1);
    this.data[at] = value;
  }

  push3(a: number, b: number, c: number): void {
    const at = this.append(3), data = this.data;
    data[at] = a;
    data[at + 1] = b;
    data[at + 2] = c;
  }

  /** The numbers in use, without a copy. */
  view(): Int32Array {
    return this.data.subarray(0, this.length);
  }
}
