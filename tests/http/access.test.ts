import { assert, assertEquals } from "@std/assert";
import { createManifest, loadTiles } from "../../mod.ts";
import { type Authorization, createBakeHandler } from "../../lib/http/mod.ts";
import { floor, listen, post, readLines, readRefusal, SMALL, watchedStore } from "../support/http.ts";

const get = (path: string, init?: RequestInit) => new Request(`http://localhost${path}`, init);

Deno.test("a stored tile is served with an ETag and immutable caching", async () => {
  const handler = createBakeHandler({ store: watchedStore(), def: SMALL });
  const [{ fingerprint, bytes }] = (await readLines(await handler(post({ level: floor(1) })))).events;
  const path = `/tiles/${fingerprint}`, response = await handler(get(path));
  assertEquals(await response.bytes(), bytes);
  assertEquals(response.headers.get("etag"), `"${fingerprint}"`);
  assertEquals(response.headers.get("cache-control"), "public, max-age=31536000, immutable");

  const head = await handler(get(path, { method: "HEAD" }));
  assertEquals([head.status, head.body, head.headers.get("content-length")], [200, null, `${bytes.length}`]);
  const cached = await handler(get(path, { headers: { "if-none-match": `"other", W/"${fingerprint}"` } }));
  assertEquals([cached.status, cached.body], [304, null]);
  assertEquals((await handler(get(path, { headers: { "if-none-match": '"other"' } }))).status, 200);
});

Deno.test("a tile that is missing, damaged or another's is never cached", async () => {
  const store = watchedStore(), handler = createBakeHandler({ store, def: SMALL, onError() {} });
  const [one, other] = (await readLines(await handler(post({ level: floor(2, 1) })))).events;
  await store.put(other.fingerprint, one.bytes);
  await store.put(one.fingerprint, one.bytes.subarray(1));
  for (const [fingerprint, status] of [["0".repeat(64), 404], [one.fingerprint, 502], [other.fingerprint, 502]]) {
    const response = await handler(get(`/tiles/${fingerprint}`));
    assertEquals(response.headers.get("cache-control"), "no-store");
    await readRefusal(response, status);
  }
  await readRefusal(await createBakeHandler()(get(`/tiles/${one.fingerprint}`)), 404);
});

Deno.test("a path that is not a fingerprint never reaches the store", async () => {
  const store = watchedStore(), handler = createBakeHandler({ store }), hex = "a".repeat(64);
  for (
    const name of [
      "",
      hex.slice(1),
      `${hex}a`,
      `${hex}/`,
      `${hex}%0a`,
      hex.toUpperCase(),
      `level.${hex}`,
      `ann/${hex}`,
      `..%2f${hex}`,
    ]
  ) {
    await readRefusal(await handler(get(`/tiles/${name}`)), 404);
  }
  assertEquals(store.gets, []);
});

Deno.test("authorize runs before the body is read, on both routes, and admits only on a clear yes", async () => {
  for (const verdict of [false, undefined, null, "", {}, { namespace: undefined }, 1, new Response()]) {
    const store = watchedStore(), handler = createBakeHandler({ store, authorize: () => verdict as Authorization });
    const request = post({ level: floor(1) });
    await readRefusal(await handler(request), 401);
    await readRefusal(await handler(get(`/tiles/${"a".repeat(64)}`)), 401);
    assertEquals([request.bodyUsed, store.gets], [false, []]);
  }
});

Deno.test("a namespace keeps callers apart, and their tiles are cached privately", async () => {
  const verdicts: Record<string, Authorization> = { ann: "ann", bob: { namespace: "bob" }, all: true, odd: "../ann" };
  const authorize = (request: Request) => Promise.resolve(verdicts[request.headers.get("authorization")!]);
  const store = watchedStore(), handler = createBakeHandler({ store, authorize, def: SMALL, onError() {} });
  const bake = async (authorization: string) =>
    (await readLines(await handler(post({ level: floor(1) }, { authorization })))).events[0];
  const { fingerprint } = await bake("ann");
  const fetchAs = (authorization: string) => handler(get(`/tiles/${fingerprint}`, { headers: { authorization } }));

  assertEquals((await fetchAs("ann")).headers.get("cache-control"), "private, max-age=31536000, immutable");
  await readRefusal(await fetchAs("bob"), 404);
  await readRefusal(await fetchAs("all"), 404);
  await readRefusal(await fetchAs("odd"), 500);
  assertEquals([(await bake("ann")).status, (await bake("bob")).status], ["stored", "baked"]);
  assertEquals(store.puts, [`ann/${fingerprint}`, `bob/${fingerprint}`]);
});

Deno.test("basePath moves both routes, and /tiles/ serves loadTiles", async () => {
  for (const basePath of ["/nav/v1", "nav/v1/"]) {
    const handler = createBakeHandler({ basePath, store: watchedStore(), def: SMALL });
    await using server = listen(handler);
    await readRefusal(await handler(post({ level: {} })), 404);
    const { events } = await readLines(await fetch(post({ level: floor(2, 1) }, {}, `${server.url}/nav/v1/bake`)));
    const loaded = await Array.fromAsync(loadTiles(createManifest(SMALL, events), `${server.url}/nav/v1/tiles/`));
    assertEquals(loaded.map((event) => "bytes" in event && event.bytes), events.map((event) => event.bytes));
  }
});

Deno.test("cors admits the origins named, on refusals too, and a preflight needs no authorization", async () => {
  const origin = "https://game.example";
  const allowed = (response: Response) => response.headers.get("access-control-allow-origin");
  const listed = createBakeHandler({ cors: [origin], authorize: () => false });
  const headers = {
    origin,
    "access-control-request-method": "POST",
    "access-control-request-headers": "authorization",
  };
  const preflight = await listed(get("/bake", { method: "OPTIONS", headers }));
  assertEquals([preflight.status, allowed(preflight)], [204, origin]);
  assertEquals(preflight.headers.get("access-control-allow-headers"), "authorization");

  const refusal = await listed(post({}, { origin })), stranger = await listed(post({}, { origin: `${origin}.org` }));
  assertEquals([refusal.status, allowed(refusal), allowed(stranger)], [401, origin, null]);
  assert(stranger.headers.get("vary")!.includes("Origin"));

  const open = await createBakeHandler({ cors: true })(post({}, { origin }));
  assertEquals([allowed(open), open.headers.get("access-control-allow-credentials")], ["*", null]);
  const closed = await createBakeHandler()(get("/bake", { method: "OPTIONS", headers }));
  assertEquals([closed.status, allowed(closed)], [405, null]);
});
