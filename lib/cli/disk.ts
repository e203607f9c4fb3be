import { existsSync } from "node:fs";
import { mkdir, open, readFile, realpath, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname, join, resolve, sep } from "node:path";
import process from "node:process";
import { BakeError, messageOf } from "../base/error.ts";
import type { Call } from "./arguments.ts";

/** Turns a path as the user typed it into an absolute one. */
export type Locate = (path: string) => string;

/**
 * Paths start where the user stood. `deno task` moves to the folder of deno.json and leaves that place in INIT_CWD.
 * The variable is inherited, though, so it counts only in navkiln's own tasks, and from outside the checkout only
 * while the inputs do not show it to be an outer task's.
 */
export function locator({ operands }: Call): Locate {
  const here = process.cwd(), start = process.env.INIT_CWD ?? here;
  // A task has this variable from Deno or, where Deno itself was started by npx, from npm.
  const isTask = process.env.npm_config_user_agent !== undefined;
  const isOwnTask = isTask && resolve(process.argv[1] ?? "") === join(here, "lib", "cli", "main.ts");
  const isStale = !start.startsWith(here + sep) &&
    operands.some((path) => !existsSync(resolve(start, path)) && existsSync(resolve(here, path)));
  return (path) => resolve(isOwnTask && !isStale ? start : here, path);
}

const CAUSES: Record<string, string | undefined> = {
  ENOENT: "there is no such file",
  EISDIR: "it is a folder",
  ENOTDIR: "a file stands where a folder is needed",
  EEXIST: "a file stands where a folder is needed",
  EACCES: "permission denied",
  EPERM: "permission denied",
  EROFS: "the disk is read-only",
  ENOSPC: "the disk is full",
  EDQUOT: "the disk is full",
};

/** A failure of the file system as a refusal. `action` is such as "read level.obj". */
export function diskError(action: string, cause: unknown): BakeError {
  const why = CAUSES[(cause as { code?: string }).code ?? ""] ?? messageOf(cause);
  return new BakeError("store", `Cannot ${action}: ${why}`, { cause });
}

/** A file's bytes. `name` is how messages call it. */
export async function readBytes(path: string, name: string): Promise<Uint8Array> {
  try {
    return await readFile(path);
  } catch (error) {
    throw diskError(`read ${name}`, error);
  }
}

/** Writes a file whole or not at all, and makes its folder. A link is followed, and a device is written in place. */
export async function writeWhole(path: string, name: string, content: string | Uint8Array): Promise<void> {
  const target = await realpath(path).catch(() => path), old = await stat(path).catch(() => undefined);
  const draft = join(dirname(target), `.navkiln-${crypto.randomUUID()}.tmp`);
  try {
    if (old && !old.isFile()) return await writeFile(path, content);
    await mkdir(dirname(target), { recursive: true });
    const file = await open(draft, "wx", old?.mode);
    await file.writeFile(content).then(() => file.sync()).finally(() => file.close());
    await rename(draft, target);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => {});
    throw diskError(`write ${name}`, error);
  }
}
