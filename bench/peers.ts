/** recast-navigation and navcat, set up to do the work of a navkiln def. */

import { generateTiledNavMesh as navcatTiled } from "navcat/blocks";
import { init, type NavMesh } from "recast-navigation";
import { generateTiledNavMesh as recastTiled } from "recast-navigation/generators";
import { type BakeDef, defineBake } from "../mod.ts";
import type { Mesh } from "../tests/support/levels.ts";
import { recastSettings } from "./recast-settings.ts";

await init();

/** Bakes with recast-navigation on the def's tile grid. The caller destroys the result. */
export function recastBake(mesh: Mesh, def: BakeDef = defineBake()): NavMesh {
  const result = recastTiled(mesh.vertices, mesh.indices, recastSettings(mesh, def));
  if (!result.success) throw new Error(`recast-navigation failed: ${result.error}`);
  return result.navMesh;
}

/** Bakes with navcat, which anchors its tiles at the mesh's own bounds. */
export function navcatBake({ vertices, indices }: Mesh, def: BakeDef = defineBake()): unknown {
  const { cellSize, cellHeight, tileCells, cells } = def;
  return navcatTiled({ positions: vertices, indices }, {
    cellSize,
    cellHeight,
    borderSize: cells.border,
    tileSizeVoxels: tileCells,
    tileSizeWorld: tileCells * cellSize,
    walkableSlopeAngleDegrees: def.agent.maxSlopeDegrees,
    walkableRadiusVoxels: cells.agentRadius,
    walkableHeightVoxels: cells.agentHeight,
    walkableClimbVoxels: cells.agentStep,
    walkableRadiusWorld: def.agent.radius,
    walkableHeightWorld: def.agent.height,
    walkableClimbWorld: def.agent.stepHeight,
    maxSimplificationError: cells.maxEdgeError,
    maxEdgeLength: cells.maxEdgeLength,
    minRegionArea: cells.minRegionArea,
    mergeRegionArea: 20 * 20,
    maxVerticesPerPoly: 6,
    detailSampleDistance: def.detailSampleDistance,
    detailSampleMaxError: def.detailMaxError,
  });
}
