/**
 * The table of folders in docs/architecture.md, held to. Imports of types alone leave no trace in a bundle, and are
 * free.
 */

import { assert, assertEquals } from "@std/assert";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { fileURLToPath } from "node:url";

const LIB = fileURLToPath(new URL("../lib", import.meta.url));
const FROM_THE_BOTTOM =
  "base tile navmesh def level detour stages bake stream manifest stores formats grass wire client workers http cli"
    .split(" ");

Deno.test("imports between the folders of lib/ point one way", () => {
  const layerOf = (file: string) => FROM_THE_BOTTOM.indexOf(file.split(sep)[0]), upward: string[] = [];
  const files = readdirSync(LIB, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".ts"));
  for (const file of files) {
    assert(layerOf(file) >= 0, `${file} is in no layer`);
    for (
      const [, path] of readFileSync(join(LIB, file), "utf8").matchAll(
        /^(?:import|export) (?!type )[^;]*? from "(\.[^"]+)"/gm,
      )
    ) {
      if (layerOf(join(dirname(file), path)) > layerOf(file)) upward.push(`${file} imports ${path}`);
    }
  }
  assert(files.length > FROM_THE_BOTTOM.length);
  assertEquals(upward, []);
});
