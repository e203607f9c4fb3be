import { compareNumbers } from "../items/ring.ts";
import type { Content, Item, RingContent, Share } from "../items/types.ts";
import { compareLinks, compareOutlines, compareVolumes } from "../sort-marks.ts";
import { sortedTriangles } from "../sort-triangles.ts";
import { tileKey, tileOfKey } from "../tile-key.ts";
import { ringReaches } from "./cover-ring.ts";
import { existingKeys, type TileIndex } from "./tile-index.ts";

/** Collects the tiles whose input an edit changes. */
export class Changes {
  /** By a tile's key, whether its geometry changed, and not only its volumes or links. */
  readonly tiles: Map<number, boolean> = new Map();
  readonly #before: TileIndex;
  #steps = 0;
  #isAllReshaped = false;

  constructor(before: TileIndex) {
    this.#before = before;
  }

  /** Notes an item that came or went. */
  note({ content, shares }: Item): void {
    const isGeometry = content.type === "triangles" || content.type === "outline";
    for (const key of shares?.keys() ?? this.#tilesOfWide(content as RingContent)) this.#mark(key, isGeometry);
  }

  /** Notes only where two versions of an item differ, so that raising one hill of a terrain leaves the rest alone. */
  noteReplacement(old: Item, next: Item): void {
    if (old.content.type === "triangles" && next.content.type === "triangles") {
      for (const key of new Set([...old.shares!.keys(), ...next.shares!.keys()])) {
        if (!this.#areAlike(old.shares!.get(key), next.shares!.get(key), key)) this.#mark(key, true);
      }
    } else if (!isSameMark(old.content, next.content)) {
      this.note(old);
      this.note(next);
    }
  }

  /** Notes every tile that the level had. Those that it gains are noted with the items that bring them. */
  noteEveryTile(isReshaped = false): void {
    for (const key of existingKeys(this.#before)) this.#mark(key, isReshaped);
  }

  #mark(key: number, isReshaped: boolean): void {
    if (!this.tiles.get(key)) this.tiles.set(key, isReshaped);
  }

  /** Tests the tiles in the ring's bounds or those of the level, whichever are fewer. */
  #tilesOfWide(content: RingContent): number[] {
    const before = this.#before, { tiling, tileCount } = before, { x0, z0, x1, z1 } = content.bounds;
    const inBounds = tiling.count(content.bounds), keys = [];
    this.#steps += Math.min(inBounds, tileCount) * content.value.ring.length / 2;
    if (this.#steps > before.def.limits.indexEntries) {
      // Too much work to tell the tiles apart. Calling them all dirty is never wrong.
      if (!this.#isAllReshaped) this.noteEveryTile(this.#isAllReshaped = true);
      return [];
    }
    for (let z = tiling.first(z0); inBounds < tileCount && z <= tiling.last(z1); z++) {
      for (let x = tiling.first(x0); x <= tiling.last(x1); x++) keys.push(tileKey(x, z));
    }
    return (inBounds < tileCount ? keys : existingKeys(before)).filter((key) => {
      const { x, z } = tileOfKey(key);
      return before.slots.get(key)?.exists && ringReaches(content, tiling, x, z);
    });
  }

  #areAlike(a: Share | undefined, b: Share | undefined, key: number): boolean {
    const { def, border } = this.#before, frame = { ...tileOfKey(key), def, border };
    if (!a || !b || a.triangles !== b.triangles || a.triangles > def.limits.tileTriangles) return false;
    return compareNumbers(sortedTriangles([a], a.triangles, frame), sortedTriangles([b], b.triangles, frame)) === 0;
  }
}

function isSameMark(a: Content, b: Content): boolean {
  if (a.type === "outline" && b.type === "outline") return compareOutlines(a.value, b.value) === 0;
  if (a.type === "volume" && b.type === "volume") return compareVolumes(a.value, b.value) === 0;
  return a.type === "link" && b.type === "link" && compareLinks(a.value, b.value) === 0;
}
