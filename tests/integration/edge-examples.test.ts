import { assertEquals } from "@std/assert";
import wrangler from "../../examples/worker/wrangler.json" with { type: "json" };
import { fetchTiles } from "../../lib/client/mod.ts";
import { bundle, ROOT } from "../support/bundle.ts";
import { bakeHere, floor, SMALL } from "../support/http.ts";
import { startWorker } from "../support/miniflare.ts";
import { startDeno } from "../support/probe-server.ts";

async function assertBakesAndKeeps(url: URL): Promise<void> {
  const ask = () => Array.fromAsync(fetchTiles(new URL("/bake", url), floor(2), { def: SMALL }));
  assertEquals(await ask(), await bakeHere(floor(2)));
  for (const event of await ask()) {
    assertEquals(event.status, "stored");
    if (event.status !== "stored") continue;
    assertEquals(await (await fetch(new URL(`/tiles/${event.fingerprint}`, url))).bytes(), event.bytes);
  }
}

Deno.test("the Deno example bakes tiles and keeps them", async () => {
  const folder = await Deno.makeTempDir();
  try {
    await using server = await startDeno([`${ROOT}examples/server.ts`, "0", folder]);
    await assertBakesAndKeeps(server.url);
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
});

Deno.test("the Worker example bakes tiles and keeps them, as its wrangler file sets it up", async () => {
  const options = { absWorkingDir: `${ROOT}examples/worker`, alias: wrangler.alias, plugins: [] };
  await using worker = await startWorker(
    await bundle(`export { default } from "./examples/worker/${wrangler.main}";`, options),
    {
      compatibilityDate: wrangler.compatibility_date,
      compatibilityFlags: wrangler.compatibility_flags,
      r2Buckets: wrangler.r2_buckets.map(({ binding }) => binding),
    },
  );
  await assertBakesAndKeeps(worker.url);
});
