/**
 * Files are polled by name. That sees a save by rename, a link that is pointed elsewhere, a folder that is replaced
 * and a network drive alike, where the system's file events miss one or another.
 */

import { statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { note } from "../terminal.ts";

const POLL_MS = 100;

/** What tells one version of a file from another. */
function stampOf(path: string): string {
  try {
    const { ino, size, mtimeMs, ctimeMs } = statSync(path);
    return `${ino} ${size} ${mtimeMs} ${ctimeMs}`;
  } catch {
    return "missing";
  }
}

/** Files as they were just before they were read, so that a save during a bake is not missed. */
export class Stamps {
  readonly #stamps = new Map<string, string>();

  reset(paths: readonly string[]): void {
    this.#stamps.clear();
    for (const path of paths) this.add(path);
  }

  add(path: string): void {
    this.#stamps.set(path, stampOf(path));
  }

  /** Whether any file has changed since the last look. */
  look(): boolean {
    const before = [...this.#stamps.values()].join();
    this.reset([...this.#stamps.keys()]);
    return [...this.#stamps.values()].join() !== before;
  }
}

/** Bakes now and after each save, until the process is ended. A round that fails leaves the outputs as they were. */
export async function watch(session: { sources: Stamps; bake(): Promise<number> }): Promise<never> {
  while (true) {
    await session.bake();
    note("Watching for changes; press Ctrl+C to stop");
    while (!session.sources.look()) await sleep(POLL_MS);
    // A writer is taken to be done once the files have rested for one poll.
    do await sleep(POLL_MS); while (session.sources.look());
  }
}
