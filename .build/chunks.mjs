// esbuild makes a chunk for each set of entries that share code. Left alone, that cuts the main entry into dozens of
// files, which take three times as long to load as one. If whatever uses a part of a layer imports all of it, the
// layer stays in one piece. A user's bundler still drops what is unused.

import { readFileSync } from "node:fs";
import { relative, resolve, sep } from "node:path";

/** The lightest first. */
const LAYERS = ["lib/client/mod.ts", "mod.ts"];

/** A plugin for a build whose sources are `inputs`, as an esbuild metafile lists them. */
export function wholeLayers(inputs) {
  const importsOf = (file) =>
    inputs[file].imports.filter(({ kind, external }) => kind === "import-statement" && !external).map(({ path }) =>
      path
    );
  const layerOf = new Map();
  const claim = (file, layer) => {
    if (layerOf.has(file)) return;
    layerOf.set(file, layer);
    for (const imported of importsOf(file)) claim(imported, layer);
  };
  for (const layer of LAYERS) claim(layer, layer);
  return {
    name: "whole-layers",
    setup({ onLoad }) {
      onLoad({ filter: /\.ts$/ }, ({ path }) => {
        const file = relative(".", path).replaceAll(sep, "/");
        const used = layerOf.has(file) ? [] : importsOf(file).flatMap((imported) => layerOf.get(imported) ?? []);
        const imports = [...new Set(used)].map((layer) => `import ${JSON.stringify(resolve(layer))};\n`);
        return { contents: imports.join("") + readFileSync(path, "utf8"), loader: "ts" };
      });
    },
  };
}
