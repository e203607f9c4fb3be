import type { Grid, TileCoord, Vec3 } from "./types.ts";

/** Orders tiles by z, then x. */
export function compareTiles(a: TileCoord, b: TileCoord): number {
  return a.z - b.z || a.x - b.x;
}

/** A point of a tile in the world: x and z are in cells from the tile's low corner, y in cell heights. */
export function inWorld(grid: Grid, tile: TileCoord, x: number, y: number, z: number): Vec3 {
  const { origin, cellSize, cellHeight, tileCells } = grid;
  return [
    origin[0] + (tile.x * tileCells + x) * cellSize,
    origin[1] + y * cellHeight,
    origin[2] + (tile.z * tileCells + z) * cellSize,
  ];
}
