/** Every exported name, types included, is a promise to users. Add to the list on purpose, and never take from it. */

import { assertEquals } from "@std/assert";
import deno from "../deno.json" with { type: "json" };
import listed from "./fixtures/exports.json" with { type: "json" };
import { runCommand } from "./support/command.ts";

interface Documented {
  nodes: Record<string, { symbols: { name: string; declarations: { declarationKind: string }[] }[] }>;
}

Deno.test("each entry exports the listed names and no others", async () => {
  const entries = Object.entries(deno.exports).map((
    [entry, file],
  ) => [entry, new URL(`../${file}`, import.meta.url).href]);
  const { nodes }: Documented = JSON.parse(
    await runCommand(Deno.execPath(), ["doc", "--json", ...entries.map(([, url]) => url)]),
  );
  const namesAt = (url: string) =>
    nodes[url].symbols.filter(({ declarations }) =>
      declarations.some(({ declarationKind }) => declarationKind === "export")
    )
      .map(({ name }) => name).sort();
  assertEquals(
    Object.fromEntries(entries.map(([entry, url]) => [entry, namesAt(url)])),
    listed as Record<string, string[]>,
  );
});
