import { type Hasher, offerHasher } from "./sha256.ts";

/** Lets digests use hash-wasm. Code that never calls this, such as the edge's handler, bundles without it. */
export function allowWasm(): void {
  offerHasher(loadHasher);
}

/** Gives nothing where the runtime or a page's policy refuses to compile WebAssembly. */
async function loadHasher(): Promise<Hasher | undefined> {
  // Outside a request, workerd hangs instead of refusing.
  if (globalThis.navigator?.userAgent === "Cloudflare-Workers") return undefined;
  try {
    const wasm = await (await import("./sha256-wasm.ts")).createSHA256();
    return (message) => wasm.init().update(message).digest("hex");
  } catch {
    return undefined;
  }
}
