/** A prepared level of 100 tiles on one thread and on two warm workers. Gathering and hashing are timed in both. */

import { bakeRegion, prepareLevel } from "../mod.ts";
import { createPool } from "../lib/workers/mod.ts";
import { drain, SCENES } from "./edit-scenes.ts";

const pool = createPool({ workers: 2 });
addEventListener("unload", () => pool.close());

for (const [name, make] of Object.entries(SCENES)) {
  const { input } = make(320), group = `${name}: 100 tiles`;
  for (const [label, options] of Object.entries({ "one thread": {}, "two workers": { pool } })) {
    Deno.bench({ group, name: label, baseline: label === "two workers", warmup: 2, n: 5 }, async (timer) => {
      const level = prepareLevel(input);
      timer.start();
      await drain(bakeRegion(level, options), "baked");
      timer.end();
    });
  }
}
