/** A bake into a file store, for tests that need it in a process of its own: `bake-into.ts FOLDER [padded]`. */

import { createHash } from "node:crypto";
import { bakeRegion, createManifest, prepareLevel, type TileStore } from "../../mod.ts";
import { fileStore } from "../../lib/stores/mod.ts";
import { hills } from "../support/levels.ts";

/** Long enough that a kill lands in the middle of the write. */
export const PAD_BYTES = 8_000_000;

export interface Outcome {
  /** The SHA-256 of each tile, by its fingerprint. */
  digests: Record<string, string>;
  baked: number;
  storeErrors: string[];
  unstored: number;
}

export function digestOf(bytes: Uint8Array): string {
  return createHash("sha256").update(bytes).digest("hex");
}

/** Bakes the same 16 tiles each time. */
export async function bakeInto(store?: TileStore): Promise<Outcome> {
  const level = prepareLevel({ terrains: [hills(32)] }, { tileCells: 32 });
  const events = await Array.fromAsync(bakeRegion(level, { store }));
  const tiles = events.filter((event) => "bytes" in event);
  return {
    digests: Object.fromEntries(tiles.map(({ fingerprint, bytes }) => [fingerprint, digestOf(bytes)])),
    baked: events.filter(({ status }) => status === "baked").length,
    storeErrors: events.flatMap(({ storeError }) => storeError?.message ?? []),
    unstored: createManifest(level.def, events).missing.length,
  };
}

if (import.meta.main) {
  const [folder, padded] = Deno.args, store = fileStore(folder);
  const put = async (key: string, bytes: Uint8Array) => {
    await store.put(key, bytes);
    if (padded) await store.put(`pad.${key}`, new Uint8Array(PAD_BYTES));
  };
  console.log(JSON.stringify(await bakeInto({ get: store.get, put })));
}
