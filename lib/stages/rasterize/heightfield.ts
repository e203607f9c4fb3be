import type { TileFrame } from "../../level/tile-input.ts";

/**
 * Solid voxels, as spans in columns. Span c, for c under `size * size`, is the highest of column c, X fastest;
 * `below` leads from there down the column. `forEachSolid` walks them.
 */
export interface Heightfield extends TileFrame {
  /** Columns along each side, border included. */
  readonly size: number;
  /** Each span's bottom, in cell heights from the origin. */
  readonly bottom: Int16Array;
  /** Each span's top. */
  readonly top: Int16Array;
  /**
   * Each span's highest face that is walkable or has area 0, as `height in 1/256 cell heights << 7 | rank`. The rank
   * is the area, with 64 for area 0. A span that has only steep faces has rank 0, at a height under the extent.
   */
  readonly ground: Int32Array;
  /** The span under each, or -1. A column with no solid has 0 here. */
  readonly below: Int32Array;
  /** How many triangles were rasterized. */
  readonly triangleCount: number;
  /** Whether some face would be walkable if it were turned over. */
  readonly hasFacesDown: boolean;
}

/** The rank of a face that is too steep, which is solid but no ground. */
export const STEEP = 0;

/** The rank of area 0, which beats every walkable area at its height. */
export const BLOCKED = 64;

/** The area of a ground; undefined where there are only steep faces. */
export function areaOf(ground: number): number | undefined {
  return (ground & 127) === STEEP ? undefined : ground & 63;
}

/** A solid span, as `forEachSolid` shows it. */
export interface SolidSpan {
  /** Its column along X, from the field's low corner. */
  readonly x: number;
  /** Its column along Z. */
  readonly z: number;
  /** Its bottom, in cell heights from the origin. */
  readonly bottom: number;
  /** Its top. */
  readonly top: number;
  /** The area of its highest face that is not too steep; undefined where it has none. */
  readonly area: number | undefined;
}

/** Visits every solid span, each column's from the highest down. */
export function forEachSolid(
  { size, bottom, top, ground, below }: Heightfield,
  visit: (span: SolidSpan) => void,
): void {
  for (let column = 0; column < size * size; column++) {
    if (below[column] === 0) continue;
    const x = column % size, z = (column - x) / size;
    for (let span = column; span >= 0; span = below[span]) {
      visit({ x, z, bottom: bottom[span], top: top[span], area: areaOf(ground[span]) });
    }
  }
}
