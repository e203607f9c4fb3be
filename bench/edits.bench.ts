/** What a change costs beside a whole bake. Each group's baseline is the figure that the others are read against. */

import { Raw } from "recast-navigation";
import { generateTileCache } from "recast-navigation/generators";
import {
  bakeOpenSpace,
  bakeRegion,
  bakeTile,
  boxVolume,
  createTileCache,
  defineBake,
  editLevel,
  prepareLevel,
  rebuildTile,
  type TileCoord,
  type Vec3,
} from "../mod.ts";
import { Scene } from "../tests/support/levels.ts";
import { drain, SCENES } from "./edit-scenes.ts";
import { recastBake } from "./peers.ts";
import { recastSettings } from "./recast-settings.ts";

/** Four tiles a side, and ten times that area. */
const SIDE = 128, LARGE_SIDE = 405;
const HALF_CRATE: Vec3 = [0.5, 0.5, 0.5];

/** Untimed rounds for the first cases to run each stage, which would otherwise pay for compiling it. */
const WARM_UP = 20;

// The tile cache's generator gives it 32,000 bytes to work in, too few for tiles of 128 cells.
const Allocator = Raw.RecastLinearAllocator;
Raw.RecastLinearAllocator = new Proxy(Allocator, { construct: () => new Allocator(4_000_000) });

const xyz = ([x, y, z]: Vec3) => ({ x, y, z });

for (const [name, make] of Object.entries(SCENES)) {
  const scene = make(SIDE), level = prepareLevel(scene.input), { tiles } = level;
  // A crate in each tile, on the street or the hillside.
  const spotIn = ({ x, z }: TileCoord): Vec3 => {
    const [spotX, spotZ] = [x * 32 + 16, Math.ceil((z * 32 + 4) / 20) * 20 - 1];
    return [spotX, scene.heightAt(spotX, spotZ) + 0.25, spotZ];
  };
  const crates = tiles.map((tile) => boxVolume({ center: spotIn(tile), halfExtents: HALF_CRATE }));
  const spaces = await Promise.all(tiles.map((tile) => bakeOpenSpace(level, tile)));

  let group = `${name}: one crate in each of ${tiles.length} tiles`;
  Deno.bench({ group, name: "rebuildTile", baseline: true, warmup: WARM_UP }, async () => {
    for (let i = 0; i < tiles.length; i++) await rebuildTile(spaces[i], [crates[i]]);
  });
  Deno.bench({ group, name: "bakeTile", warmup: WARM_UP }, async () => {
    for (const tile of tiles) await bakeTile(level, tile);
  });
  Deno.bench({ group, name: "recast-navigation's bake" }, () => recastBake(scene.mesh).destroy());

  const settings = { ...recastSettings(scene.mesh, defineBake()), expectedLayersPerTile: 32 };
  const peer = generateTileCache(scene.mesh.vertices, scene.mesh.indices, settings);
  if (!peer.success) throw new Error(`recast-navigation failed: ${peer.error}`);
  const settle = (): void => {
    while (!peer.tileCache.update(peer.navMesh).upToDate);
  };
  Deno.bench({ group, name: "recast-navigation's tile cache" }, (timer) => {
    timer.start();
    const added = tiles.map((tile) => peer.tileCache.addBoxObstacle(xyz(spotIn(tile)), xyz(HALF_CRATE), 0));
    settle();
    timer.end();
    for (const { obstacle } of added) peer.tileCache.removeObstacle(obstacle!);
    settle();
  });

  // The small level is a corner of the large one, so that both bake the same tiles.
  group = `${name}: move a crate and bake the dirty tiles`;
  const large = make(LARGE_SIDE);
  for (const [label, input] of [["small level", large.cornerOf(SIDE)], ["ten times the area", large.input]] as const) {
    const crateAt = (x: number) => {
      const y = large.heightAt(x, 39);
      return { meshes: [{ id: "crate", ...new Scene().block([x, y, 38.5], [x + 1, y + 1, 39.5]).mesh() }] };
    };
    let edited = editLevel(prepareLevel(input), { put: crateAt(50) }).level, moves = 0;
    Deno.bench({ group, name: label, baseline: input !== large.input }, async () => {
      const { level, dirty } = editLevel(edited, { put: crateAt(moves++ % 2 ? 50 : 70) });
      await drain(bakeRegion(edited = level, { region: dirty }), "baked");
    });
  }

  group = `${name}: prepare afresh and stream`;
  const cache = createTileCache(), have = await drain(bakeRegion(level, { cache }), "baked");
  const fenced = { ...scene.input, volumes: crates };
  Deno.bench({ group, name: "unchanged, with have", baseline: true }, async () => {
    await drain(bakeRegion(prepareLevel(scene.input), { have }), "unchanged");
  });
  Deno.bench({ group, name: "new volumes, with a cache" }, async () => {
    await drain(bakeRegion(prepareLevel(fenced), { cache }), "baked");
  });
  Deno.bench({ group, name: "full bake" }, async () => {
    await drain(bakeRegion(prepareLevel(scene.input)), "baked");
  });
  Deno.bench({ group, name: "recast-navigation's bake" }, () => recastBake(scene.mesh).destroy());
}
