/** Runs a Worker in the real workerd, on loopback and cut off from every other host. */

import { Miniflare, type MiniflareOptions, Response } from "miniflare";

export interface RunningWorker extends AsyncDisposable {
  /** Where the Worker listens, for a plain `fetch` over a real socket. */
  url: URL;
  miniflare: Miniflare;
}

/**
 * Starts a bundled ES module with no compatibility flags. `options` adds bindings, such as `r2Buckets: ["TILES"]`.
 *
 *     await using worker = await startWorker(await bundle(source), { r2Buckets: ["TILES"] });
 */
export async function startWorker(script: string, options: Partial<MiniflareOptions> = {}): Promise<RunningWorker> {
  const miniflare = new Miniflare({
    // A list of modules, since miniflare refuses to search a script that has an import of a computed name.
    modules: [{ type: "ESModule", path: "worker.js", contents: script }],
    compatibilityDate: "2026-04-01",
    host: "127.0.0.1",
    port: 0,
    cf: false,
    telemetry: { enabled: false },
    outboundService: () => new Response("A Worker under test may not fetch", { status: 502 }),
    ...options,
  } as MiniflareOptions);
  const stop = (): Promise<void> => miniflare.dispose();
  try {
    return { url: await miniflare.ready, miniflare, [Symbol.asyncDispose]: stop };
  } catch (error) {
    await stop().catch(() => {});
    throw error;
  }
}
