import { surfacesByArea } from "./surface.ts";

/** Writes the tiles' ground as OBJ text, with an object and a material name for each area: `area_1`, `area_2`, ... */
export function writeObj(tiles: Iterable<Uint8Array>): string {
  const lines = ["# Navigation mesh, in meters with Y up"];
  let first = 1;
  for (const { area, vertices, indices } of surfacesByArea(tiles)) {
    lines.push(`o area_${area}`, `usemtl area_${area}`);
    for (let i = 0; i < vertices.length; i += 3) {
      lines.push(`v ${vertices.slice(i, i + 3).map((value) => Number(value.toFixed(6))).join(" ")}`);
    }
    for (let i = 0; i < indices.length; i += 3) {
      lines.push(`f ${indices.slice(i, i + 3).map((vertex) => first + vertex).join(" ")}`);
    }
    first += vertices.length / 3;
  }
  return `${lines.join("\n")}\n`;
}
