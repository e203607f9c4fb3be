/** How far paths under area costs are from the cheapest on a fine grid: `deno run -A bench/area-costs.ts`. */

import { costRatios } from "../tests/support/cost-grid.ts";

for (const costs of [{ 2: 1.5, 3: 2, 4: 3 }, { 2: 0.5, 3: 3, 4: 10 }, { 2: 0.1, 3: 20, 4: 100 }]) {
  const ratios: number[] = [];
  for (let seed = 1; seed <= 10; seed++) ratios.push(...await costRatios(seed, 5, costs, 24));
  ratios.sort((a, b) => a - b);
  const mean = ratios.reduce((a, b) => a + b) / ratios.length, nearWorst = ratios[Math.floor(ratios.length * 0.99)];
  const figures = `mean ${mean.toFixed(3)}, 99th percentile ${nearWorst.toFixed(3)}, worst ${
    ratios.at(-1)!.toFixed(3)
  }`;
  console.log(`costs ${Object.values(costs).join(", ")}; ${ratios.length} paths: ${figures}`);
}
