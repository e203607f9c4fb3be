/** A whole level on one thread, beside the peers at the same settings. */

import { navcatBake, recastBake } from "./peers.ts";
import { bakeAll, SCENES } from "./scenes.ts";

for (const [group, mesh] of Object.entries(SCENES)) {
  Deno.bench("navkiln", { group, baseline: true, warmup: 5 }, async () => void await bakeAll({ meshes: [mesh] }));
  Deno.bench("recast-navigation", { group, warmup: 2, n: 5 }, () => recastBake(mesh).destroy());
  Deno.bench("navcat", { group, warmup: 1, n: 3 }, () => void navcatBake(mesh));
}
