import { assert, assertEquals } from "@std/assert";
import { readFileSync } from "node:fs";
import deno from "../deno.json" with { type: "json" };
import npm from "../package.json" with { type: "json" };

const ROOT = new URL("../", import.meta.url);

Deno.test("package.json has the version and the entries of deno.json", () => {
  assertEquals(npm.version, deno.version);
  const typesOf = (source: string) => `./dist/types/${source.slice(2).replace(/ts$/, "d.ts")}`;
  assertEquals(
    Object.entries(npm.exports).flatMap(([key, files]) => typeof files === "string" ? [] : [[key, files.types]]),
    Object.entries(deno.exports).map(([key, source]) => [key, typesOf(source)]),
  );
});

Deno.test("the lock file names no registry, so that any mirror will do", () => {
  assert(!readFileSync(new URL("deno.lock", ROOT), "utf8").includes("://"));
});
