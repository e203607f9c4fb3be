// Builds dist/, the npm package's code and types. It needs only Node, since `prepare` runs it in an install from git.

import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join, resolve } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { wholeLayers } from "./chunks.mjs";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

const read = (path) => readFileSync(path, "utf8");
const npm = JSON.parse(read("package.json")), deno = JSON.parse(read("deno.json"));

/** The bake uses a sliver of each. Loading them whole would take longer than baking a small level. */
const INLINED = ["zod", "hash-wasm"];

/** The readers use much more of zod, which would land in the bake's chunk. So they import the installed one. */
const readersZod = {
  name: "readers-zod",
  setup({ onResolve }) {
    onResolve(
      { filter: /^zod\b/ },
      ({ importer }) => /lib[\\/]formats[\\/]/.test(importer) ? { external: true } : undefined,
    );
  },
};

const WORKER = "lib/workers/worker.ts";

/** All entries go through one build and share chunks, so that there is one BakeError class and one of each cache. */
async function buildCode() {
  const entries = Object.entries(deno.exports).map(([key, source]) => [npm.exports[key].default, source]);
  entries.push([npm.bin.navkiln, "lib/cli/main.ts"], ["worker.js", WORKER]);
  const options = {
    entryPoints: entries.map(([file, source]) => ({ in: source, out: basename(file, ".js") })),
    outdir: "dist",
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "neutral",
    mainFields: ["module", "main"],
    target: "es2022",
    external: ["node:*", ...Object.keys(npm.dependencies).filter((name) => !INLINED.includes(name))],
    logLevel: "warning",
  };
  const { metafile } = await build({ ...options, write: false, metafile: true });
  const { outputFiles } = await build({
    ...options,
    write: false,
    plugins: [readersZod, wholeLayers(metafile.inputs)],
  });
  mkdirSync("dist");
  for (const { path, text } of outputFiles) {
    // The pool finds its worker beside its own file, and dist/ is flat.
    const code = text.replaceAll('new URL("./worker.ts"', 'new URL("./worker.js"');
    if (path === resolve(npm.bin.navkiln)) writeFileSync(path, `#!/usr/bin/env node\n${code}`, { mode: 0o755 });
    else writeFileSync(path, code);
  }
  // Lets a user's bundler skip a chunk that it takes nothing from.
  const sideEffects = ["navkiln.js", "cli.js", "worker.js"];
  writeFileSync("dist/package.json", JSON.stringify({ type: "module", sideEffects }));
}

/** `deno check` has checked the types, so tsc only writes them out. */
function buildTypes() {
  const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
  const flags = "--ignoreConfig --noCheck --strict --declaration --emitDeclarationOnly --allowImportingTsExtensions " +
    "--target esnext --module nodenext --rootDir . --outDir dist/types";
  execFileSync(process.execPath, [tsc, ...flags.split(" "), ...Object.values(deno.exports)], { stdio: "inherit" });
  for (const name of readdirSync("dist/types", { recursive: true }).filter((name) => name.endsWith(".d.ts"))) {
    const file = join("dist/types", name);
    writeFileSync(
      file,
      read(file).replace(/("\.\.?\/[^"]+)\.ts"/g, '$1.js"').replaceAll(`"${deno.name}`, `"${npm.name}`),
    );
  }
}

function writeNotices() {
  const notices = INLINED.map((name) => `${name} ${npm.dependencies[name]}\n\n${read(`node_modules/${name}/LICENSE`)}`);
  writeFileSync("dist/NOTICES.txt", ["This folder includes parts of these packages.\n", ...notices].join("\n"));
}

rmSync("dist", { recursive: true, force: true });
await buildCode();
buildTypes();
writeNotices();
