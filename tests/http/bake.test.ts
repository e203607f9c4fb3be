import { assert, assertEquals } from "@std/assert";
import { gzipSync } from "node:zlib";
import { bakeRegion, createTileCache, decodeTile, defineBake, prepareLevel } from "../../mod.ts";
import type { TileEvent } from "../../mod.ts";
import { createBakeHandler, readBakeRequest, requestedTiles, respondWithEvents } from "../../lib/http/mod.ts";
import { fetchTiles } from "../../lib/client/mod.ts";
import { PACKED_TYPE } from "../../lib/wire/media.ts";
import { bakeHere, floor, inChunks, post, readLines, readRefusal, sleep, SMALL, through } from "../support/http.ts";
import { packRequest, watchedPipeline, watchedStore } from "../support/http.ts";
import { rectangle } from "../support/levels.ts";

const statuses = (events: TileEvent[]) => events.map((event) => event.status);

Deno.test("JSON in gives the events of bakeRegion as NDJSON, then an end mark", async () => {
  const response = await createBakeHandler()(post({ level: floor(3, 2), def: SMALL, focus: [20, 0, 12] }));
  assertEquals(response.headers.get("content-type"), "application/x-ndjson");
  const { events, end } = await readLines(response);
  assertEquals(events, await bakeHere(floor(3, 2), SMALL, { focus: [20, 0, 12] }));
  assertEquals(end, { end: true, remaining: [] });
});

Deno.test("binary and gzipped bodies give the same tiles, however they are cut into chunks", async () => {
  const asked = { level: floor(2), def: SMALL }, expected = await bakeHere(asked.level), handler = createBakeHandler();
  const forms = {
    "Application/JSON; charset=utf-8": new TextEncoder().encode(JSON.stringify(asked)),
    [PACKED_TYPE]: packRequest(asked),
  };
  for (const [type, bytes] of Object.entries(forms)) {
    for (const [encoding, body] of Object.entries({ identity: bytes, gzip: gzipSync(bytes) })) {
      const request = post(inChunks(body, 7), { "content-type": type, "content-encoding": encoding });
      assertEquals((await readLines(await handler(request))).events, expected);
    }
  }
});

Deno.test("a level with no tile gives the end mark alone", async () => {
  assertEquals((await readLines(await createBakeHandler()(post({ level: {} })))).events, []);
});

Deno.test("a level sent again with have transfers no tile, and with a store bakes none", async () => {
  let bakes = 0;
  const store = watchedStore(), pipeline = watchedPipeline(() => bakes++);
  const handler = createBakeHandler({ store, pipeline, def: SMALL }), level = floor(2);
  const { events: first } = await readLines(await handler(post({ level })));
  assertEquals([bakes, store.puts.length, store.gets.length], [4, 4, 4]);

  const have = first.map(({ x, z, fingerprint }) => ({ x, z, fingerprint }));
  const { events: held } = await readLines(await handler(post({ level, have })));
  assertEquals(held, have.map((tile, i) => ({ ...tile, status: "unchanged", done: i + 1, total: 4 })));
  assertEquals(store.gets.length, 4);

  const { events: stored } = await readLines(await handler(post({ level })));
  assertEquals(statuses(stored), Array(4).fill("stored"));
  assertEquals(stored.map((event) => event.bytes), first.map((event) => event.bytes));
  assertEquals([bakes, store.puts.length], [4, 4]);
});

Deno.test("the handler fills its cache, and an edit to volumes gives the bytes of a full bake", async () => {
  const cache = createTileCache(), handler = createBakeHandler({ cache, def: SMALL });
  await readLines(await handler(post({ level: floor(2) })));
  const filled = cache.bytes;
  assert(filled > 0);
  const level = {
    ...floor(2),
    volumes: [{ kind: "exclude" as const, ring: rectangle(2, 2, 4, 4), minY: -1, maxY: 1 }],
  };
  const { events } = await readLines(await handler(post({ level })));
  assertEquals(
    events.map((event) => event.bytes),
    (await bakeHere(level)).map((event) => "bytes" in event && event.bytes),
  );
  assertEquals(cache.bytes, filled);
});

Deno.test("a request's settings lie over the host's, one by one", async () => {
  const handler = createBakeHandler({ def: { tileCells: 32, agent: { height: 1.5, radius: 1 } } });
  const { events } = await readLines(await handler(post({ level: floor(1), def: { agent: { radius: 0.25 } } })));
  const { grid, agent } = decodeTile(events[0].bytes);
  assertEquals([grid.tileCells, agent.height, agent.radius], [32, 1.5, 0.25]);
});

Deno.test("a request can lower the host's limits and never raise them", async () => {
  for (const options of [{ limits: { tiles: 4 } }, { def: defineBake({ limits: { tiles: 4 } }) }]) {
    const ask = (side: number, limits?: object) =>
      createBakeHandler(options)(post({ level: floor(side), def: { ...SMALL, limits } }));
    assertEquals((await readLines(await ask(2, defineBake().limits))).events.length, 4);
    assertEquals((await readRefusal(await ask(3, { tiles: 100 }), 413)).setting, "limits.tiles");
    assertEquals((await readRefusal(await ask(3), 413)).setting, "limits.tiles");
    assertEquals((await readRefusal(await ask(2, { tiles: 3 }), 413)).setting, "limits.tiles");
  }
});

Deno.test("a host's def does not bring the library's wider limits with it", async () => {
  const limitsOf = async (options: object) => (await readBakeRequest(post({ level: {} }), options)).def.limits;
  const plain = await limitsOf({});
  assert(plain.inputTriangles < defineBake().limits.inputTriangles);
  assertEquals(await limitsOf({ def: defineBake(SMALL) }), plain);
  assertEquals(await limitsOf({ limits: defineBake().limits }), defineBake().limits);
});

Deno.test("after maxTilesPerRequest bakes the end mark names the rest; stored tiles are free", async () => {
  let bakes = 0;
  const options = {
    def: SMALL,
    store: watchedStore(),
    pipeline: watchedPipeline(() => bakes++),
    maxTilesPerRequest: 2,
  };
  const ask = async () =>
    await readLines(await createBakeHandler(options)(post({ level: floor(6, 1), focus: [48, 0, 0] })));
  assertEquals((await ask()).end.remaining, [3, 2, 1, 0].map((x) => ({ x, z: 0 })));
  assertEquals(bakes, 2);
  assertEquals(statuses((await ask()).events), ["stored", "stored", "baked", "baked"]);
  assertEquals((await ask()).end.remaining, []);
  assertEquals(bakes, 6);
});

Deno.test("a slow reader holds the bake back, and one that leaves stops it", async () => {
  let bakes = 0;
  const handler = createBakeHandler({ def: SMALL, pipeline: watchedPipeline(() => bakes++) });
  const reader = (await handler(post({ level: floor(8) }))).body!.getReader();
  for (let read = 1; read <= 3; read++) {
    await reader.read();
    await sleep(20);
    assertEquals(bakes, read);
  }
  await reader.cancel();
  await sleep(20);
  assertEquals(bakes, 3);
});

Deno.test("a request's signal stops the bake, and is nothing to log", async () => {
  const errors: unknown[] = [], leave = new AbortController();
  const handler = createBakeHandler({ def: SMALL, onError: (error) => errors.push(error) });
  const response = await handler(new Request(post({ level: floor(8) }), { signal: leave.signal }));
  leave.abort();
  const { events, end } = await readLines(response);
  assertEquals([events.length, end.error.code], [1, "network"]);
  await (await handler(new Request(post({ level: floor(8) }), { signal: leave.signal }))).text();
  assertEquals(errors, []);
});

Deno.test("the halves make a handler with steps of the host's own", async () => {
  const sent: string[] = [];
  async function* logged(events: AsyncIterable<TileEvent>) {
    for await (const event of events) yield (sent.push(event.status), event);
  }
  async function handler(request: Request) {
    const { level: input, def, ...asked } = await readBakeRequest(request, { def: SMALL });
    const level = prepareLevel({ ...input, ...floor(3, 1) }, def);
    const ration = { maxBakes: 2, tiles: requestedTiles(level, asked) };
    return await respondWithEvents(request, logged(bakeRegion(level, asked)), { ration });
  }
  const events = await Array.fromAsync(fetchTiles("http://localhost/", {}, { fetch: through(handler) }));
  assertEquals(events, await bakeHere(floor(3, 1)));
  assertEquals(sent.length, 3);
});

Deno.test("a ration that could not be resumed within limits.tiles is refused before it starts", async () => {
  const handler = createBakeHandler({ def: SMALL, limits: { tiles: 4 }, maxTilesPerRequest: 1 });
  const have = [7, 8].map((x) => ({ x, z: 9, fingerprint: "a".repeat(64) }));
  assertEquals((await readRefusal(await handler(post({ level: floor(2), have })), 413)).setting, "limits.tiles");
});
