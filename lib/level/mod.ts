export type { LevelInput, LevelItem, Link, Mesh, Outline, Terrain, Volume } from "./input.ts";
