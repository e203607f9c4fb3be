export { defineBake, validateBake } from "./define.ts";
export type { BakeCells, BakeDef, BakeLimits, BakeOptions } from "./types.ts";
