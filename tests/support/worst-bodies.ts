/** The requests that cost most memory within the handler's default limits, each built to press on some of them. */

import { gzipSync } from "node:zlib";
import { BakeError, prepareLevel, validateLevel } from "../../mod.ts";
import { viewOf } from "../../lib/base/bytes.ts";
import { bakeInput } from "../../lib/bake/run.ts";
import { resolvePolicy } from "../../lib/http/policy.ts";
import { mostJsonNodes } from "../../lib/http/request.ts";
import { gather } from "../../lib/level/gather.ts";
import { PACKED_TYPE } from "../../lib/wire/media.ts";
import { packRequest } from "./http.ts";
import { splitPacked } from "../../lib/wire/unpack.ts";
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
  const vertices = [-70, 0, 9, -70, 0, 10, -69, 0, 9, -110, 0, 9, -110, 0, 10, -109, 0, 9];
  return { vertices, indices: new Uint8Array(count * 3).map((_, i) => i % 6) };
}

/** Small volumes that each reach 49 tiles with no ground, which the index must list all the same. */
function scatteredVolumes(count: number) {
  return times(count, (i) => {
    const x = 4100 + i % 64 * 256, z = 4 + (i >> 6) * 256;
    return { kind: "exclude", ring: [[x, z], [x + 200, z], [x + 200, z + 200], [x, z + 200]], minY: 0, maxY: 1 };
  });
}

function tinyMeshes(count: number) {
  return times(
    count,
    (i) => ({
      id: `${i}`,
      vertices: Int32Array.of(99, 0, 9, 99, 0, 11, 101, 0, 9).map((n, k) => k % 3 ? n : n + i * 32),
    }),
  );
}

/** Floors one above another across four tiles, and in tile (0, 0) distinct small triangles up to a count. */
function heavyTile(storeys: number, triangles = limits.tileTriangles) {
  const scene = new Scene(), vertices = new Uint8Array((triangles - 2 * storeys) * 9);
  for (let storey = 0; storey < storeys; storey++) scene.ground([-32, -32], [32, 32], storey * 3);
  for (let i = 0; i < vertices.length / 9; i++) {
    const x = i % 30, z = Math.floor(i / 30) % 30, y = 110 + Math.floor(i / 900);
    vertices.set([x, y, z, x, y, z + 1, x + 1, y, z], i * 9);
  }
  return [scene.mesh(), { vertices }];
}

/** The largest count up to `most` that passes a test, to within a part in 256. */
function largest(most: number, passes: (count: number) => boolean): number {
  let count = 0;
  for (let step = most / 2; step >= Math.max(1, most / 256); step /= 2) if (passes(count + step)) count += step;
  return count;
}

let tallest: number | undefined;

/**
 * The most floors that bake within the limits: a tile that runs every stage leaves more garbage than one that fails.
 */
function mostStoreys(): number {
  return tallest ??= largest(32, (storeys) => {
    const level = prepareLevel({ meshes: heavyTile(storeys, 2 * storeys) }, { limits });
    try {
      return bakeInput(gather(level, { x: -1, z: -1 }), "0".repeat(64)).report.polygons > 0;
    } catch (error) {
      if (error instanceof BakeError && error.code === "capacity") return false;
      throw error;
    }
  });
}

/**
 * Everything at once: heavy tiles, as much of one kind of ballast as the limits then admit, a long `have`, boxed
 * numbers up to the JSON's allowance, and data up to the body's.
 */
function everything(most: number, ballast: (count: number) => { meshes?: object[]; volumes?: object[] }): WorstBody {
  const heavy = heavyTile(mostStoreys());
  const levelOf = (count: number) => {
    const { meshes = [], volumes } = ballast(count);
    return { meshes: [...heavy, ...meshes], volumes };
  };
  const level = levelOf(largest(most, (count) => validateLevel(levelOf(count), { limits }).length === 0));
  const have = times(limits.tiles / 4, (x) => ({ x, z: 0, fingerprint: `${x}`.padStart(64, "f") }));
  const { json, data } = splitPacked(packRequest({ level, have, region: { min: [-32, -32], max: [32, 32] } }));
  const text =
    filledJson(`${new TextDecoder().decode(json).slice(0, -1)},"def":{"cells":["",`, "-0,", "0]}}", 200).body;

  const body = new Uint8Array(maxBodyBytes), view = viewOf(body);
  body.set(packRequest({ level: {} }).subarray(0, 8));
  view.setUint32(8, maxJsonBytes, true);
  view.setUint32(12, maxBodyBytes - maxJsonBytes - 16, true);
  body.set(new TextEncoder().encode((text as string).padEnd(maxJsonBytes)), 16);
  body.set(data, 16 + maxJsonBytes);
  return { body, headers: { "content-type": PACKED_TYPE }, status: 200 };
}

export const WORST_BODIES: Record<string, () => WorstBody> = {
  "JSON: empty objects": () => filledJson('{"level":{"meshes":[', "{},", "{}]}}", 413),
  "JSON: objects, then boxed numbers": () =>
    filledJson(`{"level":{"meshes":[${"{},".repeat(NODES)}`, "-0,", "0]}}", 400),
  "JSON: objects, then integers": () => filledJson(`{"level":{"meshes":[${"{},".repeat(NODES)}`, "0,", "0]}}", 400),
  "JSON: nested arrays": () =>
    filledJson(`{"level":{"meshes":${"[".repeat(NODES)}`, "0,", `0${"]".repeat(NODES)}}}`, 400),
  "JSON: distinct keys": () => filledJson(`{"level":{${times(NODES, (i) => `"k${i}":0`)},"x":[`, "-0,", "0]}}", 400),
  "JSON: ring points": () => {
    const ring = times(limits.ringPoints, (i) => [2 + i % 2 * 20, 2 + i / 8192]);
    return { body: JSON.stringify({ level: { outlines: [{ ring }] } }), status: 200 };
  },
  "JSON: every tile, and every tile in have": () => {
    const have = times(limits.tiles, (x) => ({ x, z: -1, fingerprint: `${x}`.padStart(64, "f") }));
    const side = Math.sqrt(limits.tiles) * 32;
    const level = { outlines: [{ ring: [[0, 0], [0, side], [side, side], [side, 0]] }] };
    return { body: JSON.stringify({ level, have }), status: 200 };
  },
  "gzip: a bomb": () => {
    const body = gzipSync(new Uint8Array(300_000_000));
    return { body, headers: { "content-type": PACKED_TYPE, "content-encoding": "gzip" }, status: 413 };
  },
  "binary: a terrain of 1 km": () => binary({ level: { terrains: [hills(1024)] } }),
  "binary: instances in single bytes": () => binary({ level: { meshes: [instances(750_000)] } }, 413),
  "binary: the widest tile": () =>
    binary({ level: { meshes: heavyTile(1) }, def: { tileCells: 1024, cellSize: 1 / 32 }, region: [{ x: 0, z: 0 }] }),
  "binary: the tallest tiles": () => binary({ level: { meshes: heavyTile(mostStoreys()) } }),
  "everything, with instanced vertices": () => everything(2 ** 21, (count) => ({ meshes: [instancedVertices(count)] })),
  "everything, with instances": () => everything(2 ** 18, (count) => ({ meshes: [instances(count)] })),
  "everything, with a run for each triangle": () => everything(2 ** 19, (count) => ({ meshes: [alternating(count)] })),
  "everything, with tiles of no ground": () => everything(2 ** 10, (count) => ({ volumes: scatteredVolumes(count) })),
  "everything, with tiny meshes": () => everything(2 ** 13, (count) => ({ meshes: tinyMeshes(count) })),
};
