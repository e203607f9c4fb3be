/**
 * What a request costs in workerd, for choosing `maxTilesPerRequest`: deno run -A bench/edge-cpu.ts
 * Times run from sending to the last byte over loopback, so they bound the CPU time from above.
 */

import type { LevelInput } from "../mod.ts";
import { FRAMES_TYPE, PACKED_TYPE } from "../lib/wire/media.ts";
import { bundle } from "../tests/support/bundle.ts";
import { packRequest, post } from "../tests/support/http.ts";
import { hills, props, town } from "../tests/support/levels.ts";
import { startWorker } from "../tests/support/miniflare.ts";
import { median } from "./scenes.ts";

const WORKER = `
  import { createBakeHandler } from "@navkiln/navkiln/http";
  export default {
    fetch(request) {
      const maxTilesPerRequest = Number(request.headers.get("tiles"));
      return maxTilesPerRequest ? createBakeHandler({ maxTilesPerRequest })(request) : new Response();
    },
  };`;

const terrain = hills(256);
const LEVELS: Record<string, LevelInput> = {
  "town, 32 m": { meshes: [town(32)] },
  "town, 256 m": { meshes: [town(256)] },
  "hills with props, 256 m": { terrains: [terrain], meshes: [props(terrain)] },
  "hills, 1 km": { terrains: [hills(1024)] },
};

async function milliseconds(url: URL, body: Uint8Array | string, tiles: number): Promise<number> {
  const request = post(body, { "content-type": PACKED_TYPE, accept: FRAMES_TYPE, tiles: `${tiles}` }, `${url}bake`);
  const start = performance.now(), response = await fetch(request), bytes = await response.bytes();
  if (!response.ok) throw new Error(new TextDecoder().decode(bytes));
  return Math.round(performance.now() - start);
}

const script = await bundle(WORKER, { minify: true }), rows: Record<string, object> = {};
for (const [name, level] of Object.entries(LEVELS)) {
  await using worker = await startWorker(script);
  const body = packRequest({ level });
  const typical = async (tiles: number): Promise<number> => {
    const times = [];
    for (let run = 0; run < 5; run++) times.push(await milliseconds(worker.url, body, tiles));
    return median(times);
  };
  await milliseconds(worker.url, "", 0);
  const cold = await milliseconds(worker.url, body, 1), many = await typical(64);
  rows[name] = { "1 tile, cold": cold, "1 tile, warm": await typical(1), "up to 64 tiles, warm": many };
}
console.table(rows);
