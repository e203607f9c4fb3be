import { createTileCache, defineBake, memoryStore } from "@navkiln/navkiln";
import { createBakeHandler } from "@navkiln/navkiln/http";
import { loadAssets } from "./assets.ts";

const MIB = 1024 * 1024;

/** The page may load nothing from another origin. Hashing and the glTF decoders compile WebAssembly. */
const CONTENT_POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; frame-ancestors 'none'";

/** Bundles the page, and gives a handler that serves it beside the library's own routes. */
export async function createViewerHandler(): Promise<(request: Request) => Promise<Response>> {
  const assets = await loadAssets();
  const bake = createBakeHandler({
    store: memoryStore({ maxBytes: 256 * MIB }),
    cache: createTileCache(),
    // The handler's own limits suit an edge isolate. This is the user's machine, so the library's apply.
    limits: defineBake().limits,
    maxBodyBytes: 512 * MIB,
  });
  return async (request) => {
    const asset = request.method === "GET" ? assets.get(new URL(request.url).pathname) : undefined;
    if (!asset) return await bake(request);
    return new Response(asset.bytes, {
      headers: { "content-type": asset.type, "content-security-policy": CONTENT_POLICY, "cache-control": "no-cache" },
    });
  };
}
