import { BakeError } from "../base/error.ts";

/** The option of everything that runs stages. */
export interface ClockOptions {
  /** Read between stages, for `report.ticks`: `() => performance.now()`, say. It never shapes a tile. */
  clock?: () => number;
}

/** The clock among a caller's options, where there is one. */
export function clockOf(options: ClockOptions | undefined): ClockOptions["clock"] {
  const clock = options?.clock;
  if (clock === undefined || typeof clock === "function") return clock;
  throw new BakeError("invalid", "clock must be a function that gives a number", { setting: "clock" });
}
