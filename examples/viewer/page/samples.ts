import type { BakeOptions, LevelInput, QueryFilter, Vec3 } from "@navkiln/navkiln";
import type { LevelFileOptions } from "@navkiln/navkiln/formats";
import { readFiles } from "./files.ts";
import { Meadow, TALL_GRASS } from "./meadow.ts";

/** A level to show, with what suits it. */
export interface Scenario {
  name: string;
  input: LevelInput;
  /** Settings that replace the user's. */
  settings?: BakeOptions;
  /** The ends of a path to show at once. */
  route?: readonly [Vec3, Vec3];
  /** What paths pay for areas. */
  filter?: QueryFilter;
  /** A simulation that goes on changing the level. */
  meadow?: Meadow;
}

/** Tiles of 16 m, so that even a small level streams in several. */
const SMALL_TILES: BakeOptions = { tileCells: 64 };

/** The samples, by the names on their buttons. */
export const SAMPLES = {
  Courtyard: async (): Promise<Scenario> => ({
    name: "courtyard.obj",
    input: await fetchLevel("courtyard.obj", { areas: { water: 2, grass: 3 } }),
    settings: SMALL_TILES,
    route: [[0, 0, 27], [6, 8, -19]],
    filter: { costs: { 2: 8, 3: 1.5 } },
  }),
  Ravine: async (): Promise<Scenario> => ({
    name: "ravine.json",
    input: await fetchLevel("ravine.json"),
    settings: SMALL_TILES,
    route: [[3, 7, 20], [40, 6, 16]],
    filter: { costs: { 2: 4 } },
  }),
  Meadow: (): Scenario => {
    const meadow = new Meadow();
    return {
      name: "the meadow",
      input: meadow.level(),
      settings: SMALL_TILES,
      route: [meadow.groundAt(5, 75), meadow.groundAt(75, 5)],
      filter: { costs: { [TALL_GRASS]: 5 } },
      meadow,
    };
  },
};

async function fetchLevel(name: string, options: LevelFileOptions = {}): Promise<LevelInput> {
  const response = await fetch(`levels/${name}`);
  return await readFiles([{ name, bytes: new Uint8Array(await response.arrayBuffer()) }], options);
}
