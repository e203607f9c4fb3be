import { BakeError } from "../base/error.ts";
import type { TileCoord } from "../base/types.ts";
import type { BakeDef } from "../def/types.ts";
import type { Pipeline } from "../stages/pipeline.ts";
import { existingKeys, type TileIndex, tilesInOrder } from "./index/tile-index.ts";

/** A level that has been checked, snapped and indexed by tile. It is immutable; `editLevel` gives another. */
export interface Level {
  /** The settings that it bakes with. */
  readonly def: BakeDef;
  /** The stages that it bakes with. */
  readonly pipeline: Pipeline;
  /** Its tiles, by z and then x: where a triangle, a terrain cell or a walkable outline overlaps a tile's inside. */
  readonly tiles: readonly TileCoord[];
}

const indexes = /* @__PURE__ */ new WeakMap<Level, TileIndex>();

/** The public face of an index. Tiles are listed on first use, since an edit must not cost by their number. */
export function levelOf(index: TileIndex): Level {
  let tiles: readonly TileCoord[] | undefined;
  const level: Level = Object.freeze({
    def: index.def,
    pipeline: index.pipeline,
    get tiles() {
      return tiles ??= Object.freeze(tilesInOrder(existingKeys(index)).map((tile) => Object.freeze(tile)));
    },
  });
  indexes.set(level, index);
  return level;
}

/** What lies behind a level. */
export function indexOf(level: Level): TileIndex {
  const index = indexes.get(level);
  if (index) return index;
  throw new BakeError("invalid", "Not a level: it must come from prepareLevel or editLevel", { setting: "level" });
}
