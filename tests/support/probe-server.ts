/** The probe Worker in a Deno process of its own, where `/memory` tells what that process holds. */

import { fileURLToPath } from "node:url";
import worker from "./probe-worker.ts";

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
  // getrusage would not do: a child starts with its parent's peak.
  const status = Deno.build.os === "linux" ? Deno.readTextFileSync("/proc/self/status") : "";
  const peak = Number(status.match(/VmHWM:\s*(\d+) kB/)?.[1]) * 1024;
  // Buffers and streams are let go in steps, each after a collection.
  for (let round = 0; round < 3; round++) {
    (globalThis as unknown as { gc(): void }).gc();
    await new Promise((resolve) => setTimeout(resolve, 5));
  }
  const { heapUsed, external, rss } = Deno.memoryUsage();
  return Response.json({ live: heapUsed + external, resident: rss, peak });
}

if (import.meta.main) {
  Deno.serve(
    { hostname: "127.0.0.1", port: 0 },
    (request) => request.url.endsWith("/memory") ? measure() : worker.fetch(request),
  );
}
