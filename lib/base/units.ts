/** Fixed-point steps to a cell, on all three axes. Input snaps to these. */
export const SUBCELLS = 256;

/** How many cells from the origin input may lie along X and Z. In subcells this fits 32 bits. */
export const EXTENT_CELLS = 4_194_304;

/** How many cell heights above or below the origin input may lie. */
export const EXTENT_HEIGHTS = 32_767;

/** The largest walkable area. Area 0 is not walkable. */
export const MAX_AREA = 63;

/** Meters as a count of cells. A quotient within 2^-10 of an integer is that integer, so 0.3 / 0.1 is 3. */
export function inCells(meters: number, cell: number): number {
  const quotient = meters / cell, nearest = Math.round(quotient);
  return Math.abs(quotient - nearest) <= 1 / 1024 ? nearest : quotient;
}
