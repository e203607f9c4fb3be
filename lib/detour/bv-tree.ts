/** Numbers to a box: the low x, y, z and then the high, in whole quanta from the tile's low bound. */
export const BOX_STRIDE = 6;

/** A node of a bounding-volume tree. */
export interface BvNode {
  box: number[];
  /** A leaf's polygon, or minus the number of nodes in the subtree: the jump that skips it. */
  index: number;
}

/** A balanced tree over the polygons' boxes, in preorder: 2n - 1 nodes for n boxes. */
export function buildBvTree(boxes: Uint16Array): BvNode[] {
  const nodes: BvNode[] = [];
  const addSubtree = (polygons: Int32Array): void => {
    const box = unionOf(boxes, polygons), leaf = polygons.length === 1;
    nodes.push({ box, index: leaf ? polygons[0] : 1 - 2 * polygons.length });
    if (leaf) return;
    const sizes = [0, 1, 2].map((axis) => box[axis + 3] - box[axis]), axis = sizes.indexOf(Math.max(...sizes));
    const middle = (p: number): number => boxes[p * BOX_STRIDE + axis] + boxes[p * BOX_STRIDE + axis + 3];
    polygons.sort((a, b) => middle(a) - middle(b) || a - b);
    addSubtree(polygons.subarray(0, polygons.length >> 1));
    addSubtree(polygons.subarray(polygons.length >> 1));
  };
  addSubtree(Int32Array.from({ length: boxes.length / BOX_STRIDE }, (_, p) => p));
  return nodes;
}

function unionOf(boxes: Uint16Array, polygons: Int32Array): number[] {
  const union = [0xffff, 0xffff, 0xffff, 0, 0, 0];
  for (const p of polygons) {
    for (let axis = 0; axis < 3; axis++) {
      union[axis] = Math.min(union[axis], boxes[p * BOX_STRIDE + axis]);
      union[axis + 3] = Math.max(union[axis + 3], boxes[p * BOX_STRIDE + axis + 3]);
    }
  }
  return union;
}
