/** The two levels that edits and the pool are timed on. */

import type { HeldTile, LevelInput, TileEvent } from "../mod.ts";
import { hills, type Mesh, props, Scene, terrainMesh, town } from "../tests/support/levels.ts";

export interface EditScene {
  input: LevelInput;
  /** The same triangles as one mesh, for the peers. */
  mesh: Mesh;
  heightAt(x: number, z: number): number;
  /** The part of the input that lies within `side` of the origin. */
  cornerOf(side: number): LevelInput;
}

export const SCENES: Record<string, (side: number) => EditScene> = {
  town(side) {
    const mesh = town(side);
    const cornerOf = (to: number) => ({ meshes: [new Scene().ground([0, 0], [to, to]).mesh(), within(mesh, to)] });
    return { input: { meshes: [mesh] }, mesh, heightAt: () => 0, cornerOf };
  },
  "terrain with props"(side) {
    const terrain = hills(side), rocks = props(terrain), { heights, columns } = terrain;
    const cornerOf = (to: number) => {
      const kept = heights.filter((_, i) => i % columns <= to && i < (to + 1) * columns);
      return { terrains: [{ ...terrain, columns: to + 1, rows: to + 1, heights: kept }], meshes: [within(rocks, to)] };
    };
    return {
      input: { terrains: [terrain], meshes: [rocks] },
      mesh: new Scene().add(terrainMesh(terrain)).add(rocks).mesh(),
      heightAt: (x, z) => heights[x + z * columns],
      cornerOf,
    };
  },
};

function within({ vertices, indices }: Mesh, side: number): Mesh {
  const isNear = (corner: number) => Math.max(vertices[indices[corner] * 3], vertices[indices[corner] * 3 + 2]) <= side;
  return { vertices, indices: indices.filter((_, i) => [0, 1, 2].every((k) => isNear(i - i % 3 + k))) };
}

/** Pulls a stream to its end, and fails unless it did the work that is being timed. */
export async function drain(events: AsyncIterable<TileEvent>, status: "baked" | "unchanged"): Promise<HeldTile[]> {
  const tiles: HeldTile[] = [];
  for await (const event of events) {
    if (event.status !== status) throw new Error(`Expected ${status}: ${JSON.stringify(event)}`);
    tiles.push({ x: event.x, z: event.z, fingerprint: event.fingerprint });
  }
  if (tiles.length === 0) throw new Error("The stream was empty");
  return tiles;
}
