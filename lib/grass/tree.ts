/**
 * A persistent array of samples: a write copies one path and shares the rest.
 *
 * Every node has 16 children, so a million samples are five nodes deep. A leaf holds two numbers for each of its 16
 * samples: the density when it was last written, and the layer's running total of growth at that moment.
 */

import type { SampleTree } from "./types.ts";

const BITS = 4, WIDTH = 16, MASK = 15;

type Leaf = readonly number[];
type Branch = readonly SampleTree[];

/** A tree of `count` equal samples, written at growth 0. Each level is one node, repeated. */
export function uniformTree(count: number, density: number): SampleTree {
  let node: SampleTree = leafOf(() => density);
  for (let held = WIDTH; held < count; held *= WIDTH) node = new Array<SampleTree>(WIDTH).fill(node);
  return node;
}

/** A tree of the given densities, written at growth 0. */
export function treeOf(densities: Float64Array): SampleTree {
  const build = (start: number, shift: number): SampleTree => {
    if (shift === 0) return leafOf((i) => densities[start + i] ?? 0);
    const children = Math.min(WIDTH, Math.ceil((densities.length - start) / (1 << shift)));
    return Array.from({ length: children }, (_, child) => build(start + (child << shift), shift - BITS));
  };
  return build(0, rootShift(densities.length));
}

/** A sample's density once the running total has reached `growth`, before the maximum applies. */
export function readSample(tree: SampleTree, count: number, index: number, growth: number): number {
  let node = tree;
  for (let shift = rootShift(count); shift > 0; shift -= BITS) node = (node as Branch)[index >> shift & MASK];
  const leaf = node as Leaf, at = (index & MASK) * 2;
  // The difference comes first, so that a sample reads exactly as it was written until something grows.
  return leaf[at] + (growth - leaf[at + 1]);
}

/** A tree with one sample replaced. */
export function writeSample(
  tree: SampleTree,
  count: number,
  index: number,
  density: number,
  growth: number,
): SampleTree {
  const write = (node: SampleTree, shift: number): SampleTree => {
    const slot = index >> shift & MASK;
    if (shift === 0) {
      const leaf = (node as Leaf).slice();
      leaf[slot * 2] = density;
      leaf[slot * 2 + 1] = growth;
      return leaf;
    }
    const branch = (node as Branch).slice();
    branch[slot] = write(branch[slot], shift - BITS);
    return branch;
  };
  return write(tree, rootShift(count));
}

/** How far an index is shifted to pick among the root's children; 0 where the root is a leaf. */
function rootShift(count: number): number {
  return Math.floor((31 - Math.clz32(count - 1)) / BITS) * BITS;
}

function leafOf(densityAt: (slot: number) => number): Leaf {
  const leaf: number[] = [];
  for (let slot = 0; slot < WIDTH; slot++) leaf.push(densityAt(slot), 0);
  return leaf;
}
