import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { readGltf, readObj, writeGlb, writeObj, writeSvg } from "../../lib/formats/mod.ts";
import { decodeTile, tileSurface } from "../../mod.ts";
import { rectangle } from "../support/levels.ts";
import { areaSeen, tilesOfInput, worldTriangles } from "../support/triangles.ts";

/** So far out that single precision would move the corners. */
const FAR = 1_000_000;

const tiles = await tilesOfInput({
  outlines: [{ ring: rectangle(FAR, 0, FAR + 40, 10) }, { ring: rectangle(FAR + 20, 10, FAR + 40, 16), area: 5 }],
  links: [{ from: [FAR + 2, 0, 2], to: [FAR + 38, 0, 2], oneWay: true }],
});

Deno.test("OBJ and GLB hold the tiles' triangles, by area", async () => {
  const surfaces = { meshes: tiles.map((bytes) => tileSurface(decodeTile(bytes))) };
  const sorted = (triangles: number[][][]) => triangles.map(String).sort();
  for (const input of [readObj(writeObj(tiles)), await readGltf(await writeGlb(tiles))]) {
    assertEquals(input.meshes!.map(({ id }) => id), ["area_1", "area_5"]);
    assertEquals(sorted(worldTriangles(input)), sorted(worldTriangles(surfaces)));
    assert(areaSeen(input).up > 400);
  }
  assertEquals(writeObj([...tiles].reverse()), writeObj(tiles));
});

Deno.test("another loader opens the GLB, with a colour for each area, and an empty one too", async () => {
  const load = async (bytes: Uint8Array) =>
    (await new GLTFLoader().parseAsync(bytes.slice().buffer, "")).scene.children;
  const nodes = await load(await writeGlb(tiles)) as unknown as { material: { color: { getHex(): number } } }[];
  assertEquals(new Set(nodes.map(({ material }) => material.color.getHex())).size, 2);
  assertEquals(await load(await writeGlb([])), []);
});

Deno.test("the SVG draws each polygon and link once, and a title stays text", () => {
  const svg = writeSvg(tiles, { title: "</title><script>\x1b&" });
  const polygons = tiles.reduce((sum, bytes) => sum + decodeTile(bytes).polygons.areas.length, 0);
  assertEquals([svg.match(/<polygon/g)!.length, svg.match(/<circle/g)!.length], [polygons, 1]);
  assertStringIncludes(svg, "<title>&#60;/title&#62;&#60;script&#62;\ufffd&#38;</title>");
  assert(!/NaN|Infinity/.test(svg + writeSvg([])));
});
