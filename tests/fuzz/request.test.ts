import { assert } from "@std/assert";
import { gzipSync } from "node:zlib";
import { prepareLevel } from "../../mod.ts";
import { viewOf } from "../../lib/base/bytes.ts";
import { type BakeRequest, readBakeRequest, requestedTiles } from "../../lib/http/mod.ts";
import { resolvePolicy } from "../../lib/http/policy.ts";
import { parseRequest } from "../../lib/http/request.ts";
import { readJsonObject, toJson } from "../../lib/wire/json.ts";
import { splitPacked } from "../../lib/wire/unpack.ts";
import { fuzz, mutateBytes, mutateJson } from "../support/fuzz.ts";
import { packRequest, post } from "../support/http.ts";

const policy = resolvePolicy({ limits: { tiles: 64, indexEntries: 4096 } });
const ring = [[0, 0], [0, 4], [4, 0]];
const REQUESTS = [
  {
    level: { meshes: [{ id: "a", vertices: [0, 0, 0, 0, 0.5, 9, 9, 0, 0.1], indices: [0, 1, 2], areas: [2] }] },
    def: { cellSize: 0.5, agent: { radius: 1 }, limits: { tiles: 9 } },
    focus: [1, 2, 3],
  },
  {
    level: { terrains: [{ spacing: 2, columns: 2, rows: 2, heights: [0, 1, 0.5, -1] }] },
    region: { min: [0, 0], max: [9, 9] },
  },
  { level: { outlines: [{ ring }] }, region: [{ x: 0, z: 0 }], have: [{ x: 0, z: 0, fingerprint: "ab" }] },
];

/** All that the handler does with a request before its first tile. */
function plan({ level, def, ...asked }: BakeRequest) {
  return { def, tiles: requestedTiles(prepareLevel(level, def), asked) };
}

function check({ def, tiles }: ReturnType<typeof plan>) {
  for (const [name, most] of Object.entries(policy.def.limits)) assert(def.limits[name as "tiles"] <= most, name);
  assert(tiles.every(({ x, z }) => Number.isInteger(x) && Number.isInteger(z)));
}

/** Makes the header's sizes fit the bytes again. */
function resize(bytes: Uint8Array): Uint8Array {
  if (bytes.length < 16) return bytes;
  const copy = bytes.slice(), view = viewOf(copy);
  view.setUint32(12, copy.length - 16 - Math.ceil(view.getUint32(8, true) / 8) * 8, true);
  return copy;
}

Deno.test("fuzz: the bytes of a binary request", async () => {
  const parse = (bytes: Uint8Array) => plan(parseRequest(splitPacked(bytes), policy));
  await fuzz<Uint8Array, ReturnType<typeof plan>>({
    seeds: REQUESTS.map(packRequest),
    mutate: mutateBytes,
    repair: resize,
    parse,
    check,
  });
});

Deno.test("fuzz: the members of a request, in JSON and with references to data", async () => {
  const { json, data } = splitPacked(packRequest(REQUESTS[0]));
  await fuzz<object, ReturnType<typeof plan>>({
    seeds: [...REQUESTS, readJsonObject(json, "The seed")],
    mutate: mutateJson,
    parse: (request) => plan(parseRequest({ json: new TextEncoder().encode(toJson(request)), data }, policy)),
    check,
  });
});

Deno.test("fuzz: a gzipped body", async () => {
  await fuzz<Uint8Array, BakeRequest>({
    seeds: [
      new Uint8Array(gzipSync('{"level":{}}', { level: 0 })),
      new Uint8Array(gzipSync('{"level":{}}'.padEnd(900))),
    ],
    mutate: mutateBytes,
    parse: (bytes) => readBakeRequest(post(bytes, { "content-encoding": "gzip" }), { maxBodyBytes: 1000 }),
    check: ({ level }) => assert(Object.keys(level).length === 0),
    runs: 300,
  });
});
