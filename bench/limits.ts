/** What the worst input for each limit costs, beside an ordinary tile: deno run -A bench/limits.ts */

import { WORST_LEVELS } from "../tests/support/worst-levels.ts";
import { costOf } from "../tests/support/worst-probe.ts";

const [ordinaryName, ...names] = Object.keys(WORST_LEVELS), ordinary = await costOf(ordinaryName, 200);
const rows: Record<string, object> = {};
for (const name of [ordinaryName, ...names]) {
  const { outcome, milliseconds, megabytes } = name === ordinaryName ? ordinary : await costOf(name, 2);
  const tiles = Math.round(milliseconds / ordinary.milliseconds);
  rows[name] = {
    outcome,
    ms: +milliseconds.toFixed(1),
    "ordinary tiles": tiles,
    "peak MB": Math.max(0, Math.round(megabytes)),
  };
}
console.table(rows);
