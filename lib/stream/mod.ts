export type { HeldTile, TileEvent, TileOutcome, TileStore } from "./events.ts";
export type { RegionBox, StreamOptions } from "./order.ts";
