import type { TileCoord } from "../base/types.ts";
import type { Level } from "../level/level.ts";
import { planTiles, type StreamOptions } from "../stream/order.ts";

/** The tiles that `bakeRegion` gives events for with these options, in its order. It bakes nothing. */
export function requestedTiles(level: Level, options: StreamOptions = {}): TileCoord[] {
  const catalog = { grid: level.def, tiles: (): Iterable<TileCoord> => level.tiles, maxTiles: level.def.limits.tiles };
  return planTiles(catalog, options).map(({ x, z }) => ({ x, z }));
}
