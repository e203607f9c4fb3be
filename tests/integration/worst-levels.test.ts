import { assert, assertEquals } from "@std/assert";
import { WORST_LEVELS } from "../support/worst-levels.ts";
import { costOf } from "../support/worst-probe.ts";

for (const [name, expected] of Object.entries(WORST_LEVELS)) {
  Deno.test(`baked or refused inside 128 MB: ${name}`, { ignore: Deno.build.os !== "linux" }, async () => {
    const { outcome, megabytes } = await costOf(name);
    assertEquals(outcome, expected.outcome);
    assert(megabytes < 128, `${megabytes} MB`);
  });
}
