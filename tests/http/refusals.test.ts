import { assert, assertEquals, assertStringIncludes, assertThrows } from "@std/assert";
import { gzipSync } from "node:zlib";
import { BakeError, type TileEvent } from "../../mod.ts";
import { createBakeHandler, respondWithEvents } from "../../lib/http/mod.ts";
import { PACKED_TYPE } from "../../lib/wire/media.ts";
import { floor, packRequest, post, readLines, readRefusal, SMALL, watchedPipeline } from "../support/http.ts";

const handler = createBakeHandler({ def: SMALL });
const BINARY = { "content-type": PACKED_TYPE }, GZIP = { "content-encoding": "gzip" };

Deno.test("bad input gives 400, with its code and place", async () => {
  const level = floor(1);
  const cases: [object | string, object][] = [
    ["", { code: "format" }],
    ['{"level":', { code: "format" }],
    [Uint8Array.of(0x22, 0xff, 0x22), { code: "format" }],
    ["[]", { code: "invalid" }],
    [{}, { code: "invalid", setting: "level" }],
    [{ level, focuss: [] }, { code: "invalid", setting: "focuss" }],
    [{ level, def: 3 }, { code: "invalid", setting: "def" }],
    [{ level, def: { agent: { radius: -1 } } }, { code: "invalid", setting: "agent.radius" }],
    [{ level, def: { limits: null } }, { code: "invalid", setting: "limits" }],
    [{ level, region: { min: [0, 0] } }, { code: "invalid", setting: "region" }],
    [{ level, region: [{ x: 1e9, z: 0 }] }, { code: "limit", setting: "region" }],
    [{ level, have: [{ x: 0, z: 0 }] }, { code: "invalid", setting: "have" }],
    [{ level, focus: [1, 2] }, { code: "invalid", setting: "focus" }],
    [{ level: { meshes: [{ vertices: { length: 9e8 } }] } }, { code: "invalid", input: { kind: "mesh", index: 0 } }],
    [
      { level: { meshes: [{ id: "hut", vertices: [0, 0, 0], indices: [0, 0, 5] }] } },
      { code: "invalid", input: { kind: "mesh", index: 0, id: "hut", element: "triangle", at: 0 } },
    ],
  ];
  for (const [body, expected] of cases) {
    const error = await readRefusal(await handler(post(body)), 400);
    assertEquals({ ...error, ...expected }, error);
  }
});

Deno.test("other paths give 404, other methods 405, other types and encodings 415", async () => {
  await readRefusal(await handler(post({}, {}, "http://localhost/bake/more")), 404);
  const wrong = await handler(new Request("http://localhost/bake"));
  assertEquals(wrong.headers.get("allow"), "POST");
  await readRefusal(wrong, 405);
  await readRefusal(await handler(post({}, {}, `http://localhost/tiles/${"a".repeat(64)}`)), 405);
  await readRefusal(await handler(post({ level: {} }, { "content-type": "text/plain" })), 415);
  await readRefusal(await handler(post({ level: {} }, { "content-encoding": "br" })), 415);
});

Deno.test("maxBodyBytes is exact, and stops an endless body as it arrives", async () => {
  const small = createBakeHandler({ maxBodyBytes: 1000 }), padded = (size: number) => '{"level":{}}'.padEnd(size);
  await readLines(await small(post(padded(1000))));
  assertEquals((await readRefusal(await small(post(padded(1001))), 413)).setting, "maxBodyBytes");

  for (
    const [headers, most] of [[{}, 11], [{ "content-length": "12" }, 11], [{ "content-length": "1001" }, 0]] as const
  ) {
    let pulls = 0;
    const endless = new ReadableStream({ pull: (to) => (pulls++, to.enqueue(new Uint8Array(100))) }, {
      highWaterMark: 0,
    });
    await readRefusal(await small(post(endless, headers)), 413);
    assertEquals(pulls, most);
  }
});

Deno.test("maxBodyBytes counts a gzipped body both as it arrives and once inflated", async () => {
  const small = createBakeHandler({ maxBodyBytes: 1000 }), text = '{"level":{}}';
  await readLines(await small(post(gzipSync(text.padEnd(1000)), GZIP)));
  assertStringIncludes(
    (await readRefusal(await small(post(gzipSync(text.padEnd(1001)), GZIP)), 413)).message,
    "inflated",
  );
  await readRefusal(await small(post(gzipSync(text.padEnd(990), { level: 0 }), GZIP)), 413);
});

Deno.test("a body that is cut, or is not whole gzip, gives 400", async () => {
  const whole = gzipSync('{"level":{}}'), wrongSum = whole.map((byte, i) => i === whole.length - 6 ? ~byte : byte);
  for (const body of [whole.subarray(0, 14), wrongSum, "plain text", ""]) {
    assertEquals((await readRefusal(await handler(post(body, GZIP)), 400)).code, "format");
  }
  for (const headers of [{}, GZIP]) {
    const broken = new ReadableStream({ pull: (to) => to.error(new Error("reset")) });
    assertEquals((await readRefusal(await handler(post(broken, headers)), 400)).code, "format");
  }
});

Deno.test("a binary body has the larger allowance, but not for its JSON", async () => {
  const vertices = new Float32Array(1_200_000), level = { meshes: [{ vertices, indices: [0, 1, 2] }] };
  await readLines(await handler(post(packRequest({ level }), BINARY)));
  const long = " ".repeat(vertices.byteLength);
  for (const request of [post(`{"level":{}}${long}`), post(packRequest({ level: {}, long }), BINARY)]) {
    assertEquals((await readRefusal(await handler(request), 413)).setting, "maxJsonBytes");
  }
  await readLines(await createBakeHandler({ maxJsonBytes: 5_000_000 })(post(`{"level":{}}${long}`)));
});

Deno.test("a heap of empty objects is refused before it is parsed", async () => {
  const error = await readRefusal(await handler(post(`{"level":{"meshes":[${"{},".repeat(900_000)}`)), 413);
  assertStringIncludes(error.message, "objects, arrays and strings");
});

Deno.test("no answer shows a store's secrets or a stack, and onError hears them", async () => {
  const heard: unknown[] = [], onError = (error: unknown) => heard.push(error);
  const fail = () => Promise.reject(new Error("password hunter2")), store = { get: fail, put: fail };
  async function* failing(): AsyncGenerator<TileEvent> {
    yield { x: 0, z: 0, done: 1, total: 3, status: "failed", error: new BakeError("store", "hunter2") };
    await fail();
  }
  const tile = `http://localhost/tiles/${"a".repeat(64)}`, bake = () => post({ level: floor(1), def: SMALL });
  const pipeline = watchedPipeline(() => {
    throw new Error("password hunter2");
  });
  const answers: [() => Promise<Response>, number, string][] = [
    [() => createBakeHandler({ store, onError })(bake()), 200, '"storeError":{"code":"store"'],
    [() => createBakeHandler({ store, onError })(new Request(tile)), 502, '"code":"store"'],
    [() => createBakeHandler({ authorize: fail, onError })(bake()), 500, '"code":"network"'],
    [() => createBakeHandler({ pipeline, onError })(bake()), 200, '"status":"failed"'],
    [() => respondWithEvents(bake(), failing(), { onError }), 200, '"end":true,"remaining":[],"error"'],
  ];
  for (const [ask, status, part] of answers) {
    heard.length = 0;
    const response = await ask(), text = await response.text();
    assertEquals(response.status, status);
    assertStringIncludes(text, part);
    assert(!/hunter2|\.ts:|stack/.test(text), text);
    assertStringIncludes(Deno.inspect(heard), "hunter2");
  }
});

Deno.test("a bad option is refused when the handler is made", () => {
  const cases = {
    authorise: { authorise: () => false },
    authorize: { authorize: true },
    store: { store: {} },
    maxBodyBytes: { maxBodyBytes: NaN },
    maxTilesPerRequest: { maxTilesPerRequest: 0 },
    basePath: { basePath: "/a?b" },
    cors: { cors: "https://game.example/" },
    cellSize: { def: { cellSize: 0 } },
    "limits.tiles": { limits: { tiles: -1 } },
  };
  for (const [setting, options] of Object.entries(cases)) {
    assertEquals(assertThrows(() => createBakeHandler(options as object), BakeError).setting, setting);
  }
});
