import type { Agent, Grid } from "../base/types.ts";

/** Bounds on work and bytes. They never shape a tile, so they are no part of its fingerprint. */
export interface BakeLimits {
  /** A level's triangles, with every instance and two per terrain cell. Default 2^23. */
  readonly inputTriangles: number;
  /** A level's tiles, or a region's. Default 2^16. */
  readonly tiles: number;
  /** Triangles that reach one tile. Default 2^18. */
  readonly tileTriangles: number;
  /** Spans in one tile, border included. Default 2^21. */
  readonly tileSpans: number;
  /** Polygons in one tile. Default 2^14, at most 2^15 - 1. */
  readonly tilePolygons: number;
  /** Polygon corners in one tile. Default 2^15, at most 2^16 - 1. */
  readonly tileVertices: number;
  /** Inner steps of one stage on one tile: cells rasterized, spans passed, points compared. Default 2^26. */
  readonly stageSteps: number;
  /** One tile's working memory, counted from logical sizes. Default 64 MiB. */
  readonly memoryBytes: number;
}

/** What a def's meters became on its grid. */
export interface BakeCells {
  /** The agent's radius in cells, rounded up. */
  readonly agentRadius: number;
  /** The agent's height in cell heights, rounded up; 1 at least. */
  readonly agentHeight: number;
  /** The agent's step in cell heights, rounded down. */
  readonly agentStep: number;
  /** Cells baked around a tile: the radius and 3 more. Custom stages add their reach to it. */
  readonly border: number;
  /** The steepest walkable ground, in cell heights of rise per cell of run. */
  readonly maxRise: number;
  /** `minRegionArea` in square cells, rounded up. */
  readonly minRegionArea: number;
  /** `maxEdgeError` in cells, not rounded. */
  readonly maxEdgeError: number;
  /** `maxEdgeLength` in cells, rounded down but 1 at least; 0 is no limit. */
  readonly maxEdgeLength: number;
  /** `detailSampleDistance` in cells, rounded to the nearest but 1 at least; 0 is no sampling. */
  readonly detailSampleDistance: number;
  /** `detailMaxError` in cell heights, not rounded. */
  readonly detailMaxError: number;
}

/** Every setting of a bake: frozen plain data that survives JSON. */
export interface BakeDef extends Grid {
  /** Who walks on the mesh. */
  readonly agent: Agent;
  /** Islands smaller than this many square meters are dropped, unless they touch a tile's side. */
  readonly minRegionArea: number;
  /** How far a wall may stray from the cells, in meters. Less gives more polygons. */
  readonly maxEdgeError: number;
  /** Walls longer than this many meters are split, which avoids slivers; 0 is no limit. */
  readonly maxEdgeLength: number;
  /** Meters between samples of the ground's height; 0 is no sampling. Less follows the ground better. */
  readonly detailSampleDistance: number;
  /** How far the surface may stray from a sample, in meters. Less gives more detail triangles. */
  readonly detailMaxError: number;
  /** Bounds on work and bytes. */
  readonly limits: BakeLimits;
  /** The settings in cells. */
  readonly cells: BakeCells;
  /** Settings that defeat each other, in plain words. */
  readonly warnings: readonly string[];
}
