/** Small, unkind levels: slivers, coincident and huge faces, self-crossing rings, and settings at their bounds. */

import type { BakeOptions, LevelInput } from "../../mod.ts";
import { Scene } from "./levels.ts";
import { seededRandom } from "./random.ts";

type Point = [number, number, number];

export function roughLevel(seed: number): { input: LevelInput; options: BakeOptions } {
  const random = seededRandom(seed), pick = <T>(...choices: T[]) => choices[Math.floor(random() * choices.length)];
  const times = <T>(most: number, make: () => T) => Array.from({ length: Math.floor(random() * (most + 1)) }, make);
  const side = pick(4, 8, 12), grain = pick(0, 0, 0.125, 0.25, 1);
  const within = (size: number) => grain ? Math.round(random() * size / grain) * grain : random() * size;
  const point = (): Point => [within(side), within(4), within(side)];
  const ring = () => Array.from({ length: pick(3, 4, 5, 9) }, (): [number, number] => [within(side), within(side)]);

  const shapes: ((scene: Scene, at: Point) => void)[] = [
    (scene, [x, y, z]) => scene.ground([x - within(side), z - within(side)], [x + 1, z + 1], y),
    (scene, [x, y, z]) => scene.ground([x, z], [x + within(6), z + within(3)], 0, y),
    (scene, [x, y, z]) => scene.block([x, 0, z], [x + within(2), y, z + within(2)], [1, pick(0, 0, 1, random())]),
    (scene, [x, , z]) => scene.block([x, 0, z], [x + 0.25, 3, z + 0.25]),
    (scene, [x, y, z]) => scene.face([x, 0, z], [x, y, z], point()),
    (scene, at) => scene.face(at, point(), point()),
    (scene, at) => scene.face(at, [at[0] + 0.001, at[1], at[2] + pick(0, 0.002)], point()),
    (scene, [x, y, z]) => scene.ground([x, z], [x + 2, z + 2], y).ground([x + 1, z], [x + 3, z + 2], y),
    (scene, [x, , z]) => {
      for (let i = 0; i < 8; i++) scene.block([x + i / 2, 0, z], [x + i / 2 + 0.5, i * 0.375, z + 2]);
    },
  ];
  const meshes = times(3, () => {
    const scene = new Scene();
    if (random() < 0.5) scene.ground([0, 0], [side, side], pick(0, 0, 3));
    if (random() < 0.02) scene.face([-9e3, -1, -9e3], [0, 1, 9e3], [9e3, 0, -9e3]);
    times(pick(4, 12, 40), () => pick(...shapes)(scene, point()));
    return { ...scene.mesh(), areas: pick(1, 1, 1, 2, 63, 0) };
  });
  const terrains = times(1, () => {
    const spacing = pick(0.25, 0.5, 1), count = Math.min(side / spacing + 1, 25), roughness = pick(0, 0.1, 0.4, 1);
    const mix = pick([1], [1, 1, 1, 0], [1, 2], [1, 1, 1, 1, 2, 3, 4, 0]);
    const heights = Array.from({ length: count * count }, (_, i) => within(roughness) + i % count * spacing / 4);
    const areas = Array.from({ length: (count - 1) * (count - 1) }, () => pick(...mix));
    return { spacing, columns: count, rows: count, heights, areas, diagonal: pick("main" as const, "anti" as const) };
  });
  const outlines = times(pick(0, 0, 3), () => ({ ring: ring(), area: pick(1, 5, 0) }));
  const volumes = times(pick(0, 2, 6), () => {
    const kind = pick("exclude" as const, "area" as const, "area" as const, pick("area" as const, "include" as const));
    return { kind, ring: ring(), minY: -1, maxY: within(5), ...(kind === "area" && { area: pick(2, 7, 63) }) };
  });
  const options = {
    origin: pick<Point>([0, 0, 0], [0, 0, 0], [0.137, -0.3, 5.51], [-1e6, 4000, 1e6]),
    cellSize: pick(0.25, 0.25, 0.3, 0.5),
    cellHeight: pick(0.125, 0.125, 0.125, 0.2, 1),
    tileCells: pick(16, 17, 32, 64),
    agent: {
      radius: pick(0, 0, 0.25, 0.5, 1),
      height: pick(2, 2, 1, 0.01),
      stepHeight: pick(0.75, 0.75, 0.3, 0, 4),
      maxSlopeDegrees: pick(45, 45, 60, 0, 89.9),
    },
    minRegionArea: pick(0, 0, 2),
    maxEdgeError: pick(0.3, 0.3, 0, 1, 1000),
    maxEdgeLength: pick(12, 0, 1, 0.01),
    detailSampleDistance: pick(1.5, 1.5, 0, 0.01, 1000),
    detailMaxError: pick(0.125, 0, 1000),
  };
  return { input: { meshes, terrains, outlines, volumes }, options };
}
