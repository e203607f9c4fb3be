import type { Numbers, Vec2 } from "../base/types.ts";

/** The settings of a layer. Densities are energy per square meter, whatever the terrain's spacing. */
export interface GrassOptions {
  /** The density at which growth stops; above 0. Default 10. */
  readonly maxDensity?: number;
  /** One density, or one for each sample with X fastest, from 0 to `maxDensity`. Default 5, or the maximum if less. */
  readonly density?: number | Numbers;
  /** The density gained in one unit of time; 0 or more. Default 1. */
  readonly growthRate?: number;
}

/** Where a layer's samples lie: a copy of what it needs of its terrain. */
export interface GrassGrid {
  /** The first sample, in meters. */
  readonly origin: Vec2;
  /** Meters between samples along X and Z. */
  readonly spacing: Vec2;
  /** Samples along X. */
  readonly columns: number;
  /** Samples along Z. */
  readonly rows: number;
  /** The terrain's own area for each cell, where it has any. */
  readonly areas?: Numbers;
}

/** A layer's samples, in a tree that it shares with the layers before and after it. Its layout may change. */
export type SampleTree = readonly SampleTree[] | readonly number[];

/** Grass on a terrain. It never changes: grazing and growth give a new layer, and this one stays valid. */
export interface Grass {
  /** The density at which growth stops. */
  readonly maxDensity: number;
  /** The density gained in one unit of time. */
  readonly growthRate: number;
  /** Where the samples lie. */
  readonly grid: GrassGrid;
  /** A running total of growth. Each sample notes it when written, and has gained the difference since. */
  readonly growth: number;
  /** The samples. Read them with `grassDensity` or `grassDensities`. */
  readonly samples: SampleTree;
}
