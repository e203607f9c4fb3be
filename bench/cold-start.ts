/**
 * What an edge function pays: a new process loads a minified bundle and bakes one level once.
 *
 *     deno run -A bench/cold-start.ts [level.obj]
 */

import { defineBake } from "../mod.ts";
import { bundle } from "../tests/support/bundle.ts";
import { runCommand } from "../tests/support/command.ts";
import { recastSettings } from "./recast-settings.ts";
import { COURTYARD, median, objMesh } from "./scenes.ts";

const ROUNDS = 41;

/** Packages come as ES modules, as in a bundle for the edge, so that what is not used is dropped from both. */
const BUNDLING = { minify: true, platform: "node" as const, mainFields: ["module", "main"] };

const ENGINES: Record<string, string> = {
  navkiln: `
    import { bakeRegion, prepareLevel } from "@navkiln/navkiln";
    export async function bake(vertices, indices) {
      for await (const event of bakeRegion(prepareLevel({ meshes: [{ vertices, indices }] }))) {
        if (event.status !== "baked") throw event.error;
      }
    }`,
  "recast-navigation": `
    import { init } from "recast-navigation";
    import { generateTiledNavMesh } from "recast-navigation/generators";
    export async function bake(vertices, indices, settings) {
      await init();
      if (!generateTiledNavMesh(vertices, indices, settings).success) throw new Error("The bake failed");
    }`,
};

/** The clock runs from before the bundle is loaded, with the level's arrays already in memory. */
const launcher = (level: object, engine: string) => `
  const level = JSON.parse(${JSON.stringify(JSON.stringify(level))});
  const vertices = Float32Array.from(level.vertices), indices = Uint32Array.from(level.indices);
  const start = performance.now();
  await (await import("./${engine}.mjs")).bake(vertices, indices, level.settings);
  console.log(String(performance.now() - start));`;

const mesh = objMesh(Deno.args[0] ?? COURTYARD), folder = await Deno.makeTempDir();
const level = {
  vertices: [...mesh.vertices],
  indices: [...mesh.indices],
  settings: recastSettings(mesh, defineBake()),
};
const runtimes = { Deno: [Deno.execPath(), "run", "-A", "--no-config", "--no-code-cache"], Node: ["node"] };
try {
  for (const [engine, source] of Object.entries(ENGINES)) {
    await Deno.writeTextFile(`${folder}/${engine}.mjs`, await bundle(source, BUNDLING));
    await Deno.writeTextFile(`${folder}/run-${engine}.mjs`, launcher(level, engine));
  }
  const rows: Record<string, object> = {};
  for (const [runtime, [program, ...flags]] of Object.entries(runtimes)) {
    const times = Object.keys(ENGINES).map((engine) => ({ engine, inside: [] as number[], whole: [] as number[] }));
    for (let round = 0; round < ROUNDS; round++) {
      for (const { engine, inside, whole } of times) {
        const start = performance.now();
        inside.push(Number(await runCommand(program, [...flags, `${folder}/run-${engine}.mjs`])));
        whole.push(performance.now() - start);
      }
    }
    for (const [span, label] of [["inside", "load and bake"], ["whole", "whole process"]] as const) {
      const [ours, theirs] = times.map((engine) => Math.round(median(engine[span])));
      rows[`${runtime}, ${label}`] = {
        "navkiln ms": ours,
        "recast-navigation ms": theirs,
        share: +(ours / theirs).toFixed(2),
      };
    }
  }
  console.table(rows);
} finally {
  await Deno.remove(folder, { recursive: true });
}
