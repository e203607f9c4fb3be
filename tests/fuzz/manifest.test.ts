import { assert, assertEquals } from "@std/assert";
import { BakeError } from "../../lib/base/error.ts";
import { isDigest } from "../../lib/base/hex.ts";
import { loadTiles, type Manifest, parseManifest } from "../../lib/manifest/mod.ts";
import fixture from "../fixtures/manifest.json" with { type: "json" };
import { fuzz, mutateJson, mutateText } from "../support/fuzz.ts";

/** An accepted manifest survives JSON, and streams each tile once from an empty store that sees only sound keys. */
async function check(manifest: Manifest): Promise<void> {
  assertEquals(parseManifest(JSON.stringify(manifest)), manifest);
  const keys: string[] = [], places = new Set<string>();
  const store = { get: (key: string) => Promise.resolve(void keys.push(key)), put: () => Promise.resolve() };
  for await (const event of loadTiles(manifest, store, { focus: [1, 2, 3] })) {
    assert(event.status === "failed" && event.error instanceof BakeError);
    places.add(`${event.x},${event.z}`);
  }
  assert(keys.every(isDigest));
  assertEquals(places.size, manifest.tiles.length + manifest.missing.length);
}

Deno.test("a mutated manifest is sound or refused", async () => {
  const { accepted, refused } = await fuzz<unknown, Manifest>({
    seeds: [fixture],
    mutate: (input, random) => {
      if (typeof input === "string") return mutateText(input, random);
      return random() < 0.25 ? mutateText(JSON.stringify(input), random) : mutateJson(input, random, fixture);
    },
    parse: parseManifest,
    check,
  });
  assert(accepted + refused < 100 || (accepted > 0 && refused > 0));
});
