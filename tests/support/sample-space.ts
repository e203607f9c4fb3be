import { bakeOpenSpace, type OpenSpace, prepareLevel } from "../../mod.ts";
import { Scene } from "./levels.ts";
import { exclude } from "./streams.ts";

/** A small tile with a floor, a ramp, a roof, a gap, two volumes and a link: every token of the byte form. */
export function sampleSpace(): Promise<OpenSpace> {
  const scene = new Scene().ground([-2, -2], [3.5, 6]).ground([0, 3], [3, 4], 0, 2).block([-1, 3, 0], [2, 3.2, 1]);
  const level = prepareLevel({
    meshes: [scene.mesh()],
    volumes: [exclude(1, 1, 1.2, 1.2), { ...exclude(0, 0, 1, 2), kind: "area", area: 7 }],
    links: [{ from: [1, 0, 2], to: [40, 1, 2], tag: 9 }],
  }, { tileCells: 16, agent: { radius: 0.25 } });
  return bakeOpenSpace(level, { x: 0, z: 0 });
}
