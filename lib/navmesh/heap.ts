/** A binary heap of integers that gives the one with the least key first. */
export class Heap {
  /** A key and its item, for each place from 1. One array of doubles keeps them side by side. */
  readonly #pairs: number[] = [0.5, 0];
  #end = 2;
  /** Whether the top was taken. Its place waits for the next item, which in a search is most often the least again. */
  #isOpen = false;

  push(key: number, item: number): void {
    if (this.#isOpen) return this.#sink(key, item);
    const pairs = this.#pairs;
    let at = this.#end;
    this.#end += 2;
    pairs[at] = pairs[at + 1] = key;
    for (let parent; at > 2 && pairs[parent = at >> 2 << 1] > key; at = parent) {
      pairs[at] = pairs[parent], pairs[at + 1] = pairs[parent + 1];
    }
    pairs[at] = key, pairs[at + 1] = item;
  }

  pop(): number | undefined {
    const pairs = this.#pairs;
    if (this.#isOpen) this.#sink(pairs[this.#end -= 2], pairs[this.#end + 1]);
    this.#isOpen = this.#end > 2;
    return this.#isOpen ? pairs[3] | 0 : undefined;
  }

  /** Puts an item in the top's place, and lets it down to its own. */
  #sink(key: number, item: number): void {
    const pairs = this.#pairs, end = this.#end;
    let at = 2;
    for (let child = 4; child < end; at = child, child *= 2) {
      if (child + 2 < end) child += +(pairs[child + 2] < pairs[child]) << 1;
      if (pairs[child] >= key) break;
      pairs[at] = pairs[child], pairs[at + 1] = pairs[child + 1];
    }
    pairs[at] = key, pairs[at + 1] = item;
    this.#isOpen = false;
  }
}
