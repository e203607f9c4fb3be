/** Copies one corner's x, y and z. Engines do not unroll so short a loop, and its upkeep would double the cost. */
export function copyCorner(source: Int32Array, from: number, target: Int32Array, to: number): void {
  target[to] = source[from];
  target[to + 1] = source[from + 1];
  target[to + 2] = source[from + 2];
}
