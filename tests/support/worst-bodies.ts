/** The requests that cost most memory within the handler's default limits, each built to press on some of them. */

import { gzipSync } from "node:zlib";
import { resolvePolicy } from "../../lib/http/policy.ts";
import { mostJsonNodes } from "../../lib/http/request.ts";
import { PACKED_TYPE } from "../../lib/wire/media.ts";
import { packRequest } from "./http.ts";
import { hills, Scene } from "./levels.ts";

export interface WorstBody {
  body: string | Uint8Array;
  headers?: Record<string, string>;
  /** The status that shows that the request got as far as it was meant to. */
  status: number;
}

const { def: { limits }, maxBodyBytes, maxJsonBytes } = resolvePolicy({});
const NODES = mostJsonNodes(maxJsonBytes) - 20;

const times = <Item>(count: number, make: (i: number) => Item): Item[] =>
  Array.from({ length: count }, (_, i) => make(i));

/** JSON of the largest size, with `filler` repeated between its two ends. */
function filledJson(head: string, filler: string, tail: string, status: number): WorstBody {
  return { body: head + filler.repeat((maxJsonBytes - head.length - tail.length) / filler.length) + tail, status };
}

function binary(request: { level: object; [key: string]: unknown }, status = 200): WorstBody {
  return { body: packRequest(request), headers: { "content-type": PACKED_TYPE }, status };
}

const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

/** Instanced vertices are kept as doubles, eight times the bytes that they come in. */
function instancedVertices(count: number) {
  return { vertices: new Uint8Array(count * 3), indices: [0, 1, 2], transforms: IDENTITY };
}

function instances(count: number) {
  return {
    vertices: [0, 0, 0],
    indices: [0, 0, 0],
    transforms: new Uint8Array(count * 16).map((_, i) => IDENTITY[i % 16]),
  };
}

/** Triangles that take turns between two tiles, so that the index holds a run for each. */
function alternating(count: number) {
  const vertices = [-60, 0, 9, -60, 0, 10, -59, 0, 9, -110, 0, 9, -110, 0, 10, -109, 0, 9];
  return { vertices, indices: new Uint8Array(count * 3).map((_, i) => i % 6) };
}

/** Small volumes that each reach 49 tiles with no ground, which the index must list all the same. */
function scatteredVolumes(count: number) {
  return times(count, (i) => {
    const x = 4100 + i % 64 * 256, z = 4 + (i >> 6) * 256;
    return { kind: "exclude", ring: [[x, z], [x + 200, z], [x + 200, z + 200], [x, z + 200]], minY: 0, maxY: 1 };
  });
}

/** Floors one above another across tile (0, 0) of a grid, and small distinct triangles up to a tile's limit. */
function heavyTile(side: number, storeys: number) {
  const scene = new Scene(), count = limits.tileTriangles - 2 * storeys;
  for (let storey = 0; storey < storeys; storey++) scene.ground([0, 0], [side, side], storey * 3);
  const corner = (i: number) => [5 + i % 20, 200 + (i >> 12), 5 + (i >> 6) % 64];
  const vertices = Uint8Array.from(
    times(count, corner).flatMap(([x, y, z], i) => [x, y, z, x, y, z + 1, x + 1 + i % 64, y, z]),
  );
  return [scene.mesh(), { vertices }];
}

export const WORST_BODIES: Record<string, () => WorstBody> = {
  "JSON: empty objects": () => filledJson('{"level":{"meshes":[', "{},", "{}]}}", 413),
  "JSON: objects, then boxed numbers": () =>
    filledJson(`{"level":{"meshes":[${"{},".repeat(NODES)}`, "-0,", "0]}}", 400),
  "JSON: objects, then integers": () => filledJson(`{"level":{"meshes":[${"{},".repeat(NODES)}`, "0,", "0]}}", 400),
  "JSON: nested arrays": () =>
    filledJson(`{"level":{"meshes":${"[".repeat(NODES)}`, "0,", `0${"]".repeat(NODES)}}}`, 400),
  "JSON: distinct keys": () => filledJson(`{"level":{${times(NODES, (i) => `"k${i}":0`)},"x":[`, "-0,", "0]}}", 400),
  "JSON: instanced vertices": () =>
    filledJson(
      `{"level":{"meshes":[{"indices":[0,1,2],"transforms":[${IDENTITY}],"vertices":[`,
      "0,0,0,",
      "0,0,0]}]}}",
      200,
    ),
  "JSON: ring points": () => {
    const ring = times(limits.ringPoints, (i) => [2 + i % 2 * 20, 2 + i / 8192]);
    return { body: JSON.stringify({ level: { outlines: [{ ring }] } }), status: 200 };
  },
  "JSON: tiny meshes and have": () => {
    const meshes = times(
      limits.inputItems,
      (i) => ({ id: `${i}`, vertices: [i * 32 + 9, 0, 9, i * 32 + 9, 0, 11, i * 32 + 11, 0, 9] }),
    );
    const have = times(limits.tiles, (x) => ({ x, z: 0, fingerprint: `${x}`.padStart(64, "f") }));
    return { body: JSON.stringify({ level: { meshes }, have }), status: 200 };
  },
  "gzip: a bomb": () => {
    const body = gzipSync(new Uint8Array(300_000_000));
    return { body, headers: { "content-type": PACKED_TYPE, "content-encoding": "gzip" }, status: 413 };
  },
  "binary: a terrain of 1 km": () => binary({ level: { terrains: [hills(1024)] } }),
  "binary: instanced vertices": () => binary({ level: { meshes: [instancedVertices(limits.inputVertices - 1)] } }),
  "binary: instances": () => binary({ level: { meshes: [instances(1_000_000)] } }, 413),
  "binary: a run for each triangle": () => binary({ level: { meshes: [alternating(limits.inputTriangles)] } }),
  "binary: tiles with no ground": () => binary({ level: { volumes: scatteredVolumes(4096) } }, 413),
  "binary: the widest tile": () =>
    binary({ level: { meshes: heavyTile(256, 1) }, def: { tileCells: 1024 }, region: [{ x: 0, z: 0 }] }),
  "binary: the tallest tile": () => binary({ level: { meshes: heavyTile(32, 24) }, region: [{ x: 0, z: 0 }] }),
};
