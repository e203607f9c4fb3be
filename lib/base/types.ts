/** A point on the ground plane, in meters. */
export type Vec2 = readonly [x: number, z: number];

/** A point in the world, in meters, with Y up. */
export type Vec3 = readonly [x: number, y: number, z: number];

/** A plain or typed array of numbers. */
export type Numbers = ArrayLike<number>;

/** A tile's place on the grid, counted in tiles from the origin. */
export interface TileCoord {
  /** The column of tiles. */
  x: number;
  /** The row of tiles. */
  z: number;
}

/** Where cells and tiles lie in the world. Defs, manifests and tiles all carry these four settings. */
export interface Grid {
  /** The low corner of tile (0, 0), and the zero of cell heights, in meters. */
  readonly origin: Vec3;
  /** A cell's side, in meters. */
  readonly cellSize: number;
  /** A cell's height, in meters. */
  readonly cellHeight: number;
  /** A tile's side, in cells. */
  readonly tileCells: number;
}

/** The upright cylinder that is to walk on the mesh. */
export interface Agent {
  /** How far its center keeps from walls and drops, in meters. */
  readonly radius: number;
  /** The least headroom that it needs, in meters. */
  readonly height: number;
  /** The tallest step that it takes, up or down, in meters. */
  readonly stepHeight: number;
  /** The steepest ground that it walks, inclusive. */
  readonly maxSlopeDegrees: number;
}
