import { BakeError } from "../base/error.ts";
import type { TileCoord } from "../base/types.ts";
import { MAX_AREA } from "../base/units.ts";
import type { HeldTile, TileEvent } from "../stream/events.ts";
import { decodeTile } from "../tile/decode.ts";
import { checkCoord, checkCount, checkKeys, checkList } from "./checks.ts";
import { SIDE_X, SIDE_Z } from "./seams.ts";
import { getAt, setAt, type TileMap, valuesOf } from "./tile-map.ts";
import type { NavMesh, NavMeshOptions } from "./types.ts";
import { refuse, type Settings, type Slot, toNavMesh, type World, worldOf } from "./world.ts";

const NO_SETTINGS: Settings = {
  origin: [0, 0, 0],
  cellSize: 1,
  cellHeight: 1,
  tileCells: 1,
  agent: { radius: 0, height: 0, stepHeight: 0, maxSlopeDegrees: 0 },
};

/**
 * A navmesh of these tiles. Their order makes no difference to any answer.
 *
 * @throws {BakeError} As `withTiles` does.
 *
 * @example
 * ```ts
 * import { bakeTile, createNavMesh, findNearest, prepareLevel } from "@navkiln/navkiln";
 *
 * const level = prepareLevel({ outlines: [{ ring: [[0, 0], [0, 20], [20, 20], [20, 0]] }] });
 * const { bytes } = await bakeTile(level, { x: 0, z: 0 });
 * console.log(findNearest(createNavMesh([bytes]), [5, 0.4, 5])); // { point: [5, 0, 5], area: 1 }
 * ```
 */
export function createNavMesh(tiles: Iterable<Uint8Array> = [], options: NavMeshOptions = {}): NavMesh {
  const { limits: given = {}, manifest } = checkKeys(options, "options", ["limits", "manifest"]);
  const limits = { tiles: 1 << 16, polygons: 1 << 22, bytes: 1 << 28 }, names = ["tiles", "polygons", "bytes"] as const;
  checkKeys(given, "limits", names);
  for (const name of names) limits[name] = checkCount(given[name] ?? limits[name], `limits.${name}`);

  let listed: TileMap<TileCoord> | undefined, settings = NO_SETTINGS;
  if (manifest !== undefined) {
    if (!manifest?.agent || !manifest.origin || !(manifest.cellSize > 0)) refuse("manifest", "a manifest", manifest);
    const { origin: [x, y, z], cellSize, cellHeight, tileCells, agent, missing = [] } = manifest;
    settings = { origin: [x, y, z], cellSize, cellHeight, tileCells, agent: { ...agent } };
    listed = [];
    for (const list of [manifest.tiles, missing]) {
      for (const tile of checkList<TileCoord>(list, "manifest").map(checkCoord)) listed = setAt(listed, tile, tile);
    }
  }
  const areaTiles = Array(MAX_AREA + 1).fill(0);
  const empty = { tileCount: 0, polygonCount: 0, byteCount: 0, slots: [], settings, areaTiles, limits, listed };
  return withTiles(toNavMesh(empty), tiles);
}

/**
 * The navmesh with these tiles added, or put in the place of those that it has there. The rest is shared, so the cost
 * does not grow with the world. The bytes are not kept.
 *
 * @throws {BakeError} `format` or `version` as `decodeTile` does, `invalid` for a tile of another grid or agent, and
 * `capacity` for a limit.
 */
export function withTiles(navMesh: NavMesh, tiles: Iterable<Uint8Array>): NavMesh {
  let world = worldOf(navMesh);
  for (const bytes of checkList(tiles, "tiles")) {
    const tile = decodeTile(bytes), { x, z } = tile, settings = { ...tile.grid, agent: tile.agent };
    if (world.tileCount === 0 && !world.listed) world = { ...world, settings };
    checkSettings(settings, world.settings, { x, z });
    world = replace(world, tile, { x, z, tile, bytes: bytes.length, mesh: undefined });
    checkLimits(world, { x, z });
  }
  return toNavMesh(world);
}

/** The navmesh without these tiles. Those that it does not hold are passed over. */
export function withoutTiles(navMesh: NavMesh, tiles: Iterable<TileCoord>): NavMesh {
  let world = worldOf(navMesh);
  for (const tile of checkList(tiles, "tiles")) world = replace(world, checkCoord(tile), undefined);
  return toNavMesh(world);
}

/** The navmesh after one event of a stream. An unchanged tile leaves it as it is, and so does one that failed. */
export function applyEvent(navMesh: NavMesh, event: TileEvent): NavMesh {
  const world = worldOf(navMesh);
  switch (event?.status) {
    case "baked":
    case "stored":
      return withTiles(navMesh, [event.bytes]);
    case "removed": {
      // The level has no such tile any more, whatever the manifest said.
      const tile = checkCoord(event), listed = world.listed && setAt(world.listed, tile, undefined);
      return toNavMesh({ ...replace(world, tile, undefined), listed });
    }
    case "unchanged":
    case "failed":
      return navMesh;
  }
  refuse("event", "a tile event", event);
}

/** The tiles that a navmesh holds, by z and then x: the `have` of a stream that is to bring it up to date. */
export function tilesOf(navMesh: NavMesh): HeldTile[] {
  return valuesOf(worldOf(navMesh).slots).map(({ x, z, tile }) => ({ x, z, fingerprint: tile.fingerprint }));
}

/** Fills or empties one slot, and renews those around it, whose seams with it no longer hold. */
function replace(world: World, place: TileCoord, slot: Slot | undefined): World {
  const old = getAt(world.slots, place.x, place.z);
  if (!old && !slot) return world;
  let slots = setAt(world.slots, place, slot), { tileCount, polygonCount, byteCount } = world;
  for (let side = 0; side < 4; side++) {
    const beside = getAt(slots, place.x + SIDE_X[side], place.z + SIDE_Z[side]);
    if (beside) slots = setAt(slots, beside, { ...beside, mesh: undefined });
  }
  const areaTiles = world.areaTiles.slice();
  const tally = ({ tile: { polygons, links }, bytes }: Slot, sign: number): void => {
    tileCount += sign;
    polygonCount += sign * polygons.areas.length;
    byteCount += sign * bytes;
    for (const area of new Set([...polygons.areas, ...links.map((link) => link.area)])) areaTiles[area] += sign;
  };
  if (old) tally(old, -1);
  if (slot) tally(slot, 1);
  return { ...world, slots, areaTiles, tileCount, polygonCount, byteCount };
}

function checkSettings(found: object, expected: object, tile: TileCoord, path = ""): void {
  for (const [key, value] of Object.entries(found)) {
    const setting = path + key, other = expected[key as keyof object];
    if (key === "agent") checkSettings(value, other, tile, "agent.");
    else if (`${value}` !== `${other}`) {
      const message = `Tile (${tile.x}, ${tile.z}) has ${setting} ${value}, but the navmesh has ${other}`;
      throw new BakeError("invalid", message, { setting, tile });
    }
  }
}

function checkLimits({ tileCount, polygonCount, byteCount, limits }: World, tile: TileCoord): void {
  for (const [name, count] of [["tiles", tileCount], ["polygons", polygonCount], ["bytes", byteCount]] as const) {
    if (count <= limits[name]) continue;
    const setting = `limits.${name}`;
    const message = `Tile (${tile.x}, ${tile.z}) brings the navmesh to ${count} ${name}; ${setting} is ${limits[name]}`;
    throw new BakeError("capacity", message, { setting, tile, stage: "navmesh" });
  }
}
