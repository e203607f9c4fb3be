import { assert, assertEquals, assertRejects, assertStrictEquals, assertThrows } from "@std/assert";
import { BakeError, bakeRegion, createTileCache, memoryStore, type Pool, prepareLevel } from "../../mod.ts";
import { createPool, type PoolOptions } from "../../lib/workers/mod.ts";
import { town } from "../support/levels.ts";
import { pipeline } from "../support/mortal-worker.ts";
import { eventsOf, SMALL, tilesFrom, yard } from "../support/streams.ts";
import { tempFolder } from "../support/temp-folder.ts";

const custom = prepareLevel(yard(32, 16), SMALL, { pipeline });
const mortal = (query = "") => new URL(`../support/mortal-worker.ts?serves&${query}`, import.meta.url);

async function withPool(options: PoolOptions, use: (pool: Pool) => Promise<void>): Promise<void> {
  const pool = createPool({ workers: 2, ...options });
  await use(pool).finally(() => pool.close());
}

Deno.test("a pool", (test) =>
  withPool({}, async (pool) => {
    const level = prepareLevel({ meshes: [town(40)] }, { ...SMALL, limits: { tilePolygons: 14 } });

    await test.step("gives the same events in the same order, to streams that share it", async () => {
      const plain = (events: unknown) => JSON.parse(JSON.stringify(events));
      const options = { focus: [30, 0, 9], have: [{ x: 9, z: 9, fingerprint: "" }] } as const;
      const expected = await eventsOf(level, options), cache = createTileCache();
      assertEquals(new Set(expected.map(({ status }) => status)), new Set(["baked", "failed", "removed"]));
      const runs = await Promise.all([
        eventsOf(level, { ...options, pool }),
        eventsOf(level, { ...options, pool, cache }),
      ]);
      assertEquals(plain(runs), plain([expected, expected]));
      assert(runs[0].every((event) => event.status !== "failed" || event.error instanceof BakeError));
      const region = expected.filter(({ status }) => status === "baked");
      assertEquals(await tilesFrom(level, { pool, cache, region }), await tilesFrom(level, { region }));
    });

    await test.step("times stages where a clock is given", async () => {
      const [event] = await eventsOf(prepareLevel(yard(8), SMALL), { pool, clock: () => 0 });
      assert(event.status === "baked" && event.report.ticks!.rasterize >= 0);
    });

    await test.step("stays a few tiles ahead, and stops on break or abort", async () => {
      const inner = memoryStore(), large = prepareLevel(yard(80), SMALL), abort = new AbortController();
      let reads = 0;
      const store = { ...inner, get: (key: string) => (reads++, inner.get(key)) };
      for await (const _ of bakeRegion(large, { pool, store })) {
        await new Promise((resolve) => setTimeout(resolve, 50));
        break;
      }
      const stream = bakeRegion(large, { pool, signal: abort.signal }), next = stream.next();
      abort.abort("stop");
      assertStrictEquals(await next.catch((reason) => reason), "stop");
      assertEquals((await tilesFrom(large, { pool })).length, 100);
      assertEquals(reads, 6);
    });

    await test.step("refuses a level with custom stages", async () => {
      assertEquals((await assertRejects(() => eventsOf(custom, { pool }), BakeError)).code, "unsupported");
    });

    await test.step("ends its streams once closed", async () => {
      const stream = bakeRegion(level, { pool });
      await stream.next();
      await pool.close();
      await assertRejects(() => Array.fromAsync(stream), BakeError, "closed");
      await assertRejects(() => eventsOf(level, { pool }), BakeError, "closed");
    });
  }));

Deno.test("a worker module brings custom stages, and a worker that dies costs a retry", async () => {
  using folder = tempFolder();
  const marker = `${folder.path}/died`;
  await withPool({ module: mortal(`dies&once=${encodeURIComponent(marker)}`) }, async (pool) => {
    assertEquals(await eventsOf(custom, { pool }), await eventsOf(custom));
    assert(Deno.statSync(marker).isFile);
    await assertRejects(() => eventsOf(prepareLevel(yard(8)), { pool }), BakeError, "same pipeline");
  });
});

Deno.test("a tile that kills two workers fails alone", () =>
  withPool({ workers: 1, module: mortal("dies") }, async (pool) => {
    const failures = (await eventsOf(custom, { pool })).flatMap((event) =>
      event.status === "failed" ? [event.error] : []
    );
    assertEquals(failures.map(({ stage, tile }) => [stage, tile]), [["worker", { x: 1, z: 0 }]]);
  }));

Deno.test("workers that cannot start fail the tiles, and say why", () =>
  withPool({ module: new URL("data:text/javascript,throw new Error('thrown on purpose by a test')") }, async (pool) => {
    const events = await eventsOf(custom, { pool });
    assertEquals(
      events.map((event) => event.status === "failed" && /on purpose/.test(event.error.message)),
      new Array(8).fill(true),
    );
  }));

Deno.test("bad pool options are refused", () => {
  for (const workers of [0, 1.5, 257]) {
    assertEquals(assertThrows(() => createPool({ workers }), BakeError).setting, "workers");
  }
  assertEquals(assertThrows(() => createPool({ module: "./worker.js" as never }), BakeError).setting, "module");
});
