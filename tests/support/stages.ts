/** Runs the stages one by one, and draws small fields as text. */

import { type BakeOptions, type LevelInput, prepareLevel, type TileCoord } from "../../mod.ts";
import * as stages from "../../lib/stages/mod.ts";

/** A tile of 16 cells of a meter each way, so that coordinates read as cells. */
export const UNIT = {
  cellSize: 1,
  cellHeight: 1,
  tileCells: 16,
  agent: { radius: 0, height: 3, stepHeight: 1 },
  minRegionArea: 0,
  maxEdgeError: 0,
  maxEdgeLength: 0,
  detailSampleDistance: 1,
  detailMaxError: 0,
};

/** Every stage's result for a tile's gathered input. */
export function runStages(input: stages.TileInput) {
  const solids = stages.rasterize(input), gaps = stages.filter(solids), open = stages.buildOpenSpace(gaps);
  const carved = stages.carve(open, input), eroded = stages.erode(carved), marked = stages.mark(eroded, input);
  const regions = stages.buildRegions(marked), contours = stages.buildContours(regions);
  const polygons = stages.buildPolygons(contours, regions), detail = stages.buildDetail(polygons, regions);
  return { input, solids, gaps, open, carved, eroded, marked, regions, contours, polygons, detail };
}

/** The same from a level, on the unit grid unless options say otherwise. */
export function stagesOf(level: LevelInput, options: BakeOptions = {}, tile: TileCoord = { x: 0, z: 0 }) {
  const def = { ...UNIT, ...options, agent: { ...UNIT.agent, ...options.agent } };
  return runStages(stages.gather(prepareLevel(level, def), tile));
}

/** The low corner of the tile, a row to a Z: the value at each column's lowest span, "." for 0, and " " for no span. */
export function draw(
  field: stages.Gaps | stages.CompactHeightfield,
  values: ArrayLike<number>,
  width: number,
  depth: number,
) {
  return Array.from({ length: depth }, (_, z) =>
    Array.from({ length: width }, (_, x) => {
      const [span] = stages.spansAt(field, x + field.border, z + field.border);
      return span === undefined ? " " : values[span] === 0 ? "." : values[span].toString(36);
    }).join(""));
}
