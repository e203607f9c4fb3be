/** A binary heap that gives the item with the least key first. */
export class Heap<Item> {
  readonly #keys: number[] = [];
  readonly #items: Item[] = [];

  push(key: number, item: Item): void {
    const keys = this.#keys, items = this.#items;
    let at = keys.length;
    keys.push(key);
    items.push(item);
    for (let parent; at > 0 && keys[parent = at - 1 >> 1] > key; at = parent) {
      keys[at] = keys[parent];
      items[at] = items[parent];
    }
    keys[at] = key;
    items[at] = item;
  }

  pop(): Item | undefined {
    const keys = this.#keys, items = this.#items;

    const top = items[0], key = keys.pop()!, item = items.pop()!, size = keys.length;
    if (size === 0) return top;
    let at = 0;
    for (let child = 1; child < size; at = child, child = at * 2 + 1) {
      if (child + 1 < size && keys[child + 1] < keys[child]) child++;
      if (keys[child] >= key) break;
      keys[at] = keys[child];
      items[at] = items[child];
    }
    keys[at] = key;
    items[at] = item;
    return top;
  }
}
