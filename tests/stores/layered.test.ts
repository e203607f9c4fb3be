import { assert, assertEquals, assertRejects } from "@std/assert";
import { BakeError } from "../../lib/base/error.ts";
import { layeredStore, type TileStore } from "../../lib/stores/mod.ts";
import { memoryStore } from "../../lib/stream/memory-store.ts";
import { keyOf, noise } from "../support/store-contract.ts";

const KEY = keyOf(1), BYTES = noise(20);

const broken: TileStore = {
  get: () => Promise.reject(new Error("password hunter2")),
  put: () => {
    throw new Error("password hunter2");
  },
};

Deno.test("a read fills the quicker layers, and leaves the slower alone", async () => {
  const layers = [0, 1, 2, 3].map(() => memoryStore());
  await layers[2].put(KEY, BYTES);
  assertEquals(await layeredStore(...layers).get(KEY), BYTES);
  assertEquals(await Promise.all(layers.map((layer) => layer.get(KEY))), [BYTES, BYTES, BYTES, undefined]);
});

Deno.test("a read passes over a broken layer, and fails only where it cannot tell", async () => {
  const sound = memoryStore(), store = layeredStore(broken, sound);
  const error = await assertRejects(() => store.get(KEY), BakeError);
  assertEquals(error.code, "store");
  assert(!JSON.stringify(error).includes("hunter2"));
  await sound.put(KEY, BYTES);
  assertEquals(await store.get(KEY), BYTES);
});

Deno.test("a write reaches every sound layer, and tells of a broken one", async () => {
  const first = memoryStore(), last = memoryStore();
  await assertRejects(() => layeredStore(first, broken, last).put(KEY, BYTES), BakeError, "could not write");
  assertEquals([await first.get(KEY), await last.get(KEY)], [BYTES, BYTES]);
});
