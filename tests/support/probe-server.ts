/** The probe Worker in a Deno process of its own, where `/memory` tells what that process holds. */

import { fileURLToPath } from "node:url";
import worker from "./probe-worker.ts";
import { residentBytes } from "./resident.ts";

declare function gc(): void;

/** Starts a Deno program that serves on loopback, and stops it on disposal. */
export async function startDeno(args: string[]) {
  const child = new Deno.Command(Deno.execPath(), { args: ["run", "-A", ...args], stderr: "piped" }).spawn();
  const stop = async () => {
    child.kill();
    await Promise.all([child.status, child.stderr.cancel()]);
  };
  let text = "";
  for await (const chunk of child.stderr.values({ preventCancel: true })) {
    const [url] = (text += new TextDecoder().decode(chunk)).match(/http:\/\/127\.0\.0\.1:\d+(?=\/)/) ?? [];
    if (url) return { url: new URL(url), [Symbol.asyncDispose]: stop };
  }
  throw new Error(`The server did not start: ${text}`);
}

/** Starts the probe. Its heap is capped, so that it collects garbage as an isolate near its limit would. */
export function startProbe() {
  return startDeno([
    "--v8-flags=--expose-gc,--max-old-space-size=96,--max-semi-space-size=2",
    fileURLToPath(import.meta.url),
  ]);
}

/** Bytes that are live after a collection, and the most that the process has ever held (on Linux). */
export async function memoryOf({ url }: { url: URL }): Promise<{ live: number; resident: number; peak: number }> {
  return await (await fetch(new URL("/memory", url))).json();
}

async function measure(): Promise<Response> {
  const { resident, peak } = residentBytes();
  // Buffers and streams are let go in steps, each after a collection.
  for (let round = 0; round < 3; round++) {
    gc();
    await new Promise((resolve) => setTimeout(resolve, 5));
  }
  const { heapUsed, external } = Deno.memoryUsage();
  return Response.json({ live: heapUsed + external, resident, peak });
}

/**
 * Collects garbage before each event after the first. A capped isolate collects before it gives up; a process with no
 * cap lets dead buffers pile up for many tiles, and its peak would tell of V8's habits and not of the handler's needs.
 */
function collecting(response: Response): Response {
  const reader = response.body!.getReader();
  const body = new ReadableStream({
    async pull(controller) {
      gc();
      const { done, value } = await reader.read();
      done ? controller.close() : controller.enqueue(value);
    },
    cancel: () => reader.cancel(),
  }, { highWaterMark: 0 });
  return new Response(body, response);
}

async function serve(request: Request): Promise<Response> {
  if (request.url.endsWith("/memory")) return await measure();
  const response = await worker.fetch(request);
  return request.url.endsWith("?collect") ? collecting(response) : response;
}

if (import.meta.main) Deno.serve({ hostname: "127.0.0.1", port: 0 }, serve);
