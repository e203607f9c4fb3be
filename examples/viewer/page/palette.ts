import type { TileEvent } from "@navkiln/navkiln/client";

/** What became of a tile that is in the level. */
export type ShownStatus = Exclude<TileEvent["status"], "removed">;

/** A tile's tint in the scene, on the map and in the legend. */
export const STATUS_COLORS: Record<ShownStatus, string> = {
  baked: "#f5a53c",
  stored: "#9b87f0",
  unchanged: "#3fb6c9",
  failed: "#f2555a",
};
