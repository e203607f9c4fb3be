/** Bakes one of the worst levels in a process of its own, and prints what that cost as JSON. */

import { BakeError, bakeTile, prepareLevel } from "../../mod.ts";
import { runCommand } from "./command.ts";
import { residentBytes } from "./resident.ts";
import { WORST_LEVELS } from "./worst-levels.ts";

export interface Cost {
  /** "baked", or the limit that refused it. */
  outcome: string;
  /** The least time of `rounds` runs, from raw input to the tile or the refusal. */
  milliseconds: number;
  /** How far the first run raised the peak resident size, over a process that holds the input. */
  megabytes: number;
}

export async function costOf(name: string, rounds = 1): Promise<Cost> {
  const flags = ["run", "-A", "--no-check", "--v8-flags=--max-heap-size=128"];
  return JSON.parse(await runCommand(Deno.execPath(), [...flags, import.meta.url, name, `${rounds}`]));
}

if (import.meta.main) {
  const { build, options } = WORST_LEVELS[Deno.args[0]], input = build(), before = residentBytes().resident;
  const cost = { outcome: "baked", milliseconds: Infinity, megabytes: 0 };
  for (let round = 0; round < Number(Deno.args[1]); round++) {
    const start = performance.now();
    try {
      await bakeTile(prepareLevel(input, options), { x: 0, z: 0 });
    } catch (error) {
      if (!(error instanceof BakeError) || error.code !== "capacity") throw error;
      cost.outcome = error.setting!.replace("limits.", "");
    }
    cost.milliseconds = Math.min(cost.milliseconds, performance.now() - start);
    if (round === 0) cost.megabytes = (residentBytes().peak - before) / 1e6;
  }
  console.log(JSON.stringify(cost));
}
