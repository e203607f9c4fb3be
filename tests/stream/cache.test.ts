import { assert, assertEquals, assertRejects, assertThrows } from "@std/assert";
import fc from "fast-check";
import { BakeError, type BakeRegionOptions, createTileCache, editLevel, type Level, prepareLevel } from "../../mod.ts";
import * as any from "../support/arbitrary-levels.ts";
import { eventsOf, names, painting, SMALL, tilesFrom, yard } from "../support/streams.ts";

const level = prepareLevel(yard(24, 8), SMALL);

/** The tiles for which a stage up to open space ran. */
async function rasterized(of: Level, options: BakeRegionOptions): Promise<string[]> {
  const events = await eventsOf(of, { ...options, clock: () => 0 });
  return names(events.filter((event) => {
    assert(event.status === "baked");
    return ["rasterize", "filter", "openSpace"].some((stage) => stage in event.report.ticks!);
  }));
}

function mapStore() {
  const values = new Map<string, Uint8Array>();
  return {
    values,
    get: (key: string) => Promise.resolve(values.get(key)),
    put: (key: string, bytes: Uint8Array) => Promise.resolve(void values.set(key, bytes)),
  };
}

Deno.test("with a cache, an edit to volumes and links runs no stage before open space", async () => {
  await fc.assert(
    fc.asyncProperty(any.level, any.volume, any.link, async (input, volume, link) => {
      const before = prepareLevel(input, SMALL), cache = createTileCache();
      assertEquals(await rasterized(before, { cache }), names(before.tiles));
      const { level: after } = editLevel(before, { put: { volumes: [volume], links: [link] } });
      const afresh = prepareLevel(
        { ...input, volumes: [...input.volumes, volume], links: [...input.links, link] },
        SMALL,
      );
      assertEquals([await rasterized(after, { cache }), await rasterized(afresh, { cache })], [[], []]);
      assertEquals(await tilesFrom(after, { cache }), await tilesFrom(afresh));
    }),
    any.seeded(10),
  );
});

Deno.test("a miss reports what a bake without a cache does", async () => {
  assertEquals(
    await eventsOf(level, { cache: createTileCache(), clock: () => 0 }),
    await eventsOf(level, { clock: () => 0 }),
  );
});

Deno.test("a cache tells its size, drops a tile, and evicts the least recently used", async () => {
  const cache = createTileCache({ maxTiles: 2 }), [a, b, c] = level.tiles;
  for (const tile of [a, b, a, c]) await eventsOf(level, { cache, region: [tile] });
  assertEquals([cache.size, await rasterized(level, { cache, region: [a, c] })], [2, []]);
  const { bytes } = cache;
  assertEquals([cache.drop(b), cache.drop(a), cache.bytes < bytes, cache.drop(c), cache.bytes], [
    false,
    true,
    true,
    true,
    0,
  ]);
  const tight = createTileCache({ maxBytes: bytes - 1 });
  for (const tile of [a, c]) await eventsOf(level, { cache: tight, region: [tile] });
  assertEquals([tight.size, await rasterized(level, { cache: tight, region: [c] })], [1, []]);
  assertEquals(assertThrows(() => createTileCache({ maxTiles: NaN }), BakeError).setting, "maxTiles");
});

Deno.test("open space in a store outlives its cache; damaged, it costs a full bake and is mended", async () => {
  const store = mapStore(), fresh = () => ({ cache: createTileCache({ store }) });
  const expected = await tilesFrom(level, fresh());
  assertEquals(await rasterized(level, fresh()), []);
  const [[a, aBytes], [b], [, cBytes]] = store.values;
  store.values.set(a, aBytes.with(80, aBytes[80] ^ 1)).set(b, cBytes);
  const events = await eventsOf(level, fresh());
  assertEquals(events.map(({ storeError }) => storeError?.stage), ["cache", "cache", undefined]);
  assertEquals(events.map((event) => "bytes" in event && event.bytes), expected.map(({ bytes }) => bytes));
  assertEquals(await rasterized(level, fresh()), []);
});

Deno.test("a cache that lacks the level's custom stages refuses", async () => {
  const pipeline = painting(4, 2), painted = prepareLevel(yard(24, 8), SMALL, { pipeline });
  const error = await assertRejects(() => eventsOf(painted, { cache: createTileCache() }), BakeError);
  assertEquals([error.code, error.setting], ["unsupported", "pipeline"]);
  const cache = createTileCache({ pipeline });
  for (let round = 0; round < 2; round++) assertEquals(await tilesFrom(painted, { cache }), await tilesFrom(painted));
});
