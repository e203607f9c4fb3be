/** The levels that the bake is timed on. */

import { bakeRegion, type BakeReport, type LevelInput, prepareLevel } from "../mod.ts";
import { readObj } from "../lib/formats/mod.ts";
import { hills, type Mesh, props, Scene, terrainMesh, town } from "../tests/support/levels.ts";

/** An OBJ file as one mesh, which is what the peers take. */
export function objMesh(path: string | URL): Mesh {
  const scene = new Scene();
  for (const { vertices, indices } of readObj(Deno.readFileSync(path)).meshes!) {
    scene.add({ vertices: Float32Array.from(vertices), indices: Uint32Array.from(indices!) });
  }
  return scene.mesh();
}

export const COURTYARD = new URL("../examples/levels/courtyard.obj", import.meta.url);

const terrain = hills(128, 1, 1.5);

export const SCENES: Record<string, Mesh> = {
  courtyard: objMesh(COURTYARD),
  town: town(160),
  "hills with props": new Scene().add(terrainMesh(terrain)).add(props(terrain)).mesh(),
};

/** From raw arrays to finished tiles, fingerprints included. */
export async function bakeAll(input: LevelInput): Promise<BakeReport[]> {
  const reports = [];
  for await (const event of bakeRegion(prepareLevel(input))) {
    if (event.status !== "baked") throw new Error(`Tile (${event.x}, ${event.z}) is ${event.status}`, { cause: event });
    reports.push(event.report);
  }
  return reports;
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}
