export { type EditedLevel, editLevel, type LevelEdit } from "./edit.ts";
export { fingerprintTile } from "./fingerprint.ts";
export type { LevelInput, LevelItem, Link, Mesh, Outline, Terrain, Volume } from "./input.ts";
export type { Level } from "./level.ts";
export { prepareLevel, type PrepareOptions, validateLevel } from "./prepare.ts";
export type { SnappedVolume, TileFrame, TileMarks } from "./tile-input.ts";
export type { CustomStage, Json, Pipeline, StageSlot } from "./pipeline.ts";
