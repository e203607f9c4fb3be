/** A stage of one's own: ground near walls gets an area of its own, so that paths can prefer the middle of a room. */

import { bakeRegion, createNavMesh, findNearest, prepareLevel } from "../mod.ts";
import { createPipeline, type CustomStage, forEachSpan, withDistances } from "../lib/stages/mod.ts";

const NEAR_WALL = 2;

/** Gives `area` to the ground within `cells` of its edge. */
function markNearWalls(cells: number, area: number): CustomStage<{ cells: number; area: number }> {
  return {
    name: "nearWalls",
    version: 1,
    params: { cells, area },
    // A wall this far outside a tile changes what is inside it, so the tile's border widens by as much.
    reachCells: cells,
    after: "erode",
    run(field, params) {
      const { distance } = withDistances(field), marked = field.area.slice();
      forEachSpan(field, (span) => {
        if (marked[span] !== 0 && distance[span] <= params.cells) marked[span] = params.area;
      });
      return { ...field, area: marked };
    },
  };
}

const pipeline = createPipeline(markNearWalls(4, NEAR_WALL));
const level = prepareLevel({ outlines: [{ ring: [[0, 0], [50, 0], [50, 12], [0, 12]] }] }, {}, { pipeline });

const tiles: Uint8Array[] = [];
for await (const event of bakeRegion(level)) if (event.status === "baked") tiles.push(event.bytes);

const navMesh = createNavMesh(tiles);
console.log(`by the wall: area ${findNearest(navMesh, [25, 0, 1])?.area}`);
console.log(`in the middle: area ${findNearest(navMesh, [25, 0, 6])?.area}`);
