// A disk that really fills: a small tmpfs in a mount namespace of the test's own, which needs Linux but not root.

import { assert, assertEquals } from "@std/assert";
import { bakeInto, type Outcome } from "../stores/bake-into.ts";
import { ROOT } from "../support/bundle.ts";
import { runCommand } from "../support/command.ts";
import { tempFolder } from "../support/temp-folder.ts";

const SCRIPT = `set -e
  bake() { "$DENO" run -A --no-check tests/stores/bake-into.ts "$DISK"; }
  mount -t tmpfs -o size=24k none "$DISK"
  bake
  ls -A "$DISK" | wc -l
  mount -o remount,size=8m "$DISK"
  bake
  bake`;

const canMount = await runCommand("unshare", ["--map-root-user", "--mount", "true"]).then(() => true, () => false);

Deno.test("a full disk costs the bake no tile, and the next run stores the rest", { ignore: !canMount }, async () => {
  using disk = tempFolder();
  const env = { DENO: Deno.execPath(), DISK: disk.path }, { digests, baked: total } = await bakeInto();
  const output = await runCommand("unshare", ["--map-root-user", "--mount", "sh", "-c", SCRIPT], { env, cwd: ROOT });
  const [full, files, roomy, last] = JSON.parse(`[${output.trim().split("\n")}]`) as [
    Outcome,
    number,
    Outcome,
    Outcome,
  ];
  assertEquals(full.digests, digests);
  assert(full.unstored > 0 && full.storeErrors.every((message) => message.includes("the disk is full")));
  assertEquals(files, total - full.unstored);
  assertEquals(roomy, { digests, baked: full.unstored, storeErrors: [], unstored: 0 });
  assertEquals(last, { ...roomy, baked: 0 });
});
