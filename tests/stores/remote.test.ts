// How the S3 and R2 stores meet failures that a sound server cannot be made to show.

import { assert, assertEquals, assertRejects, assertThrows } from "@std/assert";
import { BakeError } from "../../lib/base/error.ts";
import { r2Store, s3Store, type S3StoreOptions } from "../../lib/stores/mod.ts";
import { keyOf, noise } from "../support/store-contract.ts";

const KEY = keyOf(1);
const SECRETS = { accessKeyId: "SECRETID", secretAccessKey: "SECRETKEY", sessionToken: "SECRETTOKEN" };

function mockS3(answer: (request: Request) => Response | Promise<Response>, options: Partial<S3StoreOptions> = {}) {
  const requests: Request[] = [];
  const fetch = async (url: string, init: RequestInit) => {
    requests.push(new Request(url, init));
    return await answer(requests.at(-1)!);
  };
  return { requests, store: s3Store({ endpoint: "http://127.0.0.1/SECRETPATH/", ...SECRETS, fetch, ...options }) };
}

function assertNoSecret(error: BakeError) {
  assert(!/SECRET/.test(Deno.inspect(error, { depth: 9 }) + JSON.stringify(error)), error.message);
}

Deno.test("S3: a request is signed, follows no redirect, and names the bucket and the prefix", async () => {
  const { store, requests } = mockS3(() => new Response(null), { bucket: "b", prefix: "p/", region: "auto" });
  await store.put(`ns/${KEY}`, noise(3));
  const [{ method, url, redirect, headers }] = requests;
  assertEquals([method, url, redirect], ["PUT", `http://127.0.0.1/SECRETPATH/b/p/ns/${KEY}`, "manual"]);
  assert(headers.get("authorization")!.includes("/auto/s3/aws4_request"));
  assertEquals(headers.get("x-amz-security-token"), "SECRETTOKEN");
});

Deno.test("S3: a busy server is asked again, a bounded number of times", async () => {
  const statuses = [503, 429, 200], mending = mockS3(() => new Response(noise(3), { status: statuses.shift() }));
  assertEquals(await mending.store.get(KEY), noise(3));
  for (const [status, sent] of [[500, 2], [403, 1], [307, 1]]) {
    const { store, requests } = mockS3(() => new Response(null, { status }), { retries: 1 });
    await assertRejects(() => store.get(KEY), BakeError, `answered ${status}`);
    assertEquals(requests.length, sent);
  }
});

Deno.test("S3: a server that never answers runs into the timeout", async () => {
  const hang = ({ signal }: Request) =>
    new Promise<Response>((_, reject) => signal.aborted ? reject() : signal.addEventListener("abort", reject));
  await assertRejects(() => mockS3(hang, { timeoutMs: 10, retries: 0 }).store.get(KEY), BakeError, "10 ms passed");
});

Deno.test("S3: no error shows a secret, whatever the server or the runtime quotes", async () => {
  const quote = (request: Request) => `${request.url} ${[...request.headers]}`;
  const answers = [
    (request: Request) => new Response(`<Code>AccessDenied</Code><Message>${quote(request)}`, { status: 403 }),
    () => new Response("<Code>SECRETID</Code>", { status: 403 }),
    (request: Request) => Promise.reject(new TypeError(quote(request))),
  ];
  for (const answer of answers) {
    const { store } = mockS3(answer, { retries: 0 });
    assertNoSecret(await assertRejects(() => store.get(KEY), BakeError));
    assertNoSecret(await assertRejects(() => store.put(KEY, noise(1)), BakeError));
  }
});

Deno.test("S3: a bad option is refused by its name, never its value", () => {
  const bad = {
    endpoint: ["http://user:SECRET@127.0.0.1", "SECRET", "file:///SECRET", "http://127.0.0.1/?SECRET", undefined],
    bucket: ["..", "a/SECRET", ""],
    prefix: ["../", "/a", "a?SECRET"],
    secretAccessKey: [undefined, "", "SECRET\n"],
    sessionToken: ["SECRET\r\n"],
    retries: [-1, 1.5, 11],
  };
  for (const [setting, values] of Object.entries(bad)) {
    for (const value of values) {
      const error = assertThrows(() => mockS3(() => new Response(), { [setting]: value }), BakeError);
      assertEquals([error.code, error.setting], ["invalid", setting]);
      assertNoSecret(error);
    }
  }
});

Deno.test("R2: a refused write is no failure where the same bytes got there first", async () => {
  const store = r2Store({
    get: () => Promise.resolve(new Response(noise(9))),
    put: () => Promise.reject(new Error("put: too many writes to bucket SECRET (10058)")),
  });
  await store.put(KEY, noise(9));
  const error = await assertRejects(() => store.put(KEY, noise(9, 1)), BakeError, "could not write");
  assert(!JSON.stringify(error).includes("SECRET"));
});
