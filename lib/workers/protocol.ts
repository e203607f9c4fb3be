import type { JobResult } from "../bake/job.ts";
import type { BakeError } from "../base/error.ts";

/** What a worker sends: `ready` once, then an answer to each order in turn. */
export type Reply =
  | {
    readonly type: "ready";
    /** The signature of its pipeline. */
    readonly signature: string;
    /** A Web Lock that it holds for as long as it lives, where the runtime has them. */
    readonly lock?: string;
  }
  | { readonly type: "done"; readonly result: JobResult }
  | { readonly type: "refused"; readonly error: ReturnType<BakeError["toJSON"]> };

/** The part of Web Locks that a pool uses. Not every runtime's types declare them. */
export interface Locks {
  request(name: string, options: { signal?: AbortSignal }, whileHeld: () => unknown): Promise<unknown>;
}

/** The runtime's Web Locks, where it has them. */
export function webLocks(): Locks | undefined {
  return (globalThis as { navigator?: { locks?: Locks } }).navigator?.locks;
}

/** Node's threads. The name is hidden from bundlers, which would fail to find it for a browser. */
export function nodeThreads(): Promise<typeof import("node:worker_threads")> {
  const name = "node:worker_threads";
  return import(/* webpackIgnore: true */ /* @vite-ignore */ name);
}
