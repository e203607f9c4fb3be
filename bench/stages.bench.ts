/** Each stage on one tile, in reused memory as in a bake. */

import { prepareLevel } from "../mod.ts";
import { digestGeometry } from "../lib/level/digest.ts";
import * as stages from "../lib/stages/mod.ts";
import { Workspace } from "../lib/stages/workspace.ts";
import { rectangle } from "../tests/support/levels.ts";
import { runStages } from "../tests/support/stages.ts";
import { SCENES } from "./scenes.ts";

const tile = { x: 1, z: 1 }, fingerprint = "0".repeat(64);
const volumes = [
  { kind: "exclude" as const, ring: rectangle(40, 40, 42, 42), minY: -50, maxY: 50 },
  { kind: "area" as const, area: 2, ring: rectangle(32, 60, 64, 63), minY: -50, maxY: 50 },
];

for (const group of ["town", "hills with props"]) {
  const level = prepareLevel({ meshes: [SCENES[group]], volumes }), s = runStages(stages.gather(level, tile));
  const steps: Record<string, (work: Workspace) => unknown> = {
    gather: () => stages.gather(level, tile),
    rasterize: (work) => stages.rasterize(s.input, work),
    filter: (work) => stages.filter(s.solids, work),
    openSpace: (work) => stages.buildOpenSpace(s.gaps, work),
    carve: (work) => stages.carve(s.open, s.input, work),
    erode: (work) => stages.erode(s.carved, work),
    mark: (work) => stages.mark(s.eroded, s.input, work),
    regions: (work) => stages.buildRegions(s.marked, work),
    contours: (work) => stages.buildContours(s.regions, work),
    polygons: (work) => stages.buildPolygons(s.contours, s.regions, work),
    detail: (work) => stages.buildDetail(s.polygons, s.regions, work),
    encode: () => stages.encode(s.polygons, s.detail, { fingerprint, links: [] }),
  };
  for (const [name, run] of Object.entries(steps)) {
    Deno.bench(name, { group }, () => void Workspace.borrow(s.input, run));
  }
  Deno.bench("digest", { group }, async () => void await digestGeometry(s.input, ""));
}
