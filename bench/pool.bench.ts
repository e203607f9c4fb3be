/** A prepared level of 256 tiles on one thread and on two warm workers. Gathering and hashing are timed in both. */

import { bakeRegion, prepareLevel } from "../mod.ts";
import { createPool } from "../lib/workers/mod.ts";
import { drain, SCENES } from "./edit-scenes.ts";

const pool = createPool({ workers: 2 });
addEventListener("unload", () => pool.close());

for (const [name, make] of Object.entries(SCENES)) {
  const { input } = make(512), group = `${name}: 256 tiles`;
  for (const [label, options] of Object.entries({ "one thread": {}, "two workers": { pool } })) {
    let isWarm = false;
    Deno.bench({ group, name: label, baseline: label === "two workers", n: 4 }, async (timer) => {
      // Each worker compiles the stages for itself, over its first few hundred tiles.
      for (let round = 0; !isWarm && round < 2; round++) await drain(bakeRegion(prepareLevel(input), options), "baked");
      isWarm = true;
      const level = prepareLevel(input);
      timer.start();
      await drain(bakeRegion(level, options), "baked");
      timer.end();
    });
  }
}
