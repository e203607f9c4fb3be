/** The representative of an item's set in a forest of parents, where a root is its own parent. Halves the path. */
export function rootOf(parents: Int32Array, item: number): number {
  while (parents[item] !== item) item = parents[item] = parents[parents[item]];
  return item;
}

/** Joins two items' sets under the lower of their roots. */
export function unite(parents: Int32Array, a: number, b: number): void {
  const rootA = rootOf(parents, a), rootB = rootOf(parents, b);
  parents[Math.max(rootA, rootB)] = Math.min(rootA, rootB);
}
