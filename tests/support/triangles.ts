/** What a reader's result means, however it is split into meshes and instances. */

import { bakeTile, fingerprintTile, type LevelInput, prepareLevel } from "../../mod.ts";

/** Every mesh triangle in the world, as three points. A mirrored instance keeps its faces' sides. */
export function worldTriangles({ meshes = [] }: LevelInput): number[][][] {
  return meshes.flatMap(({ vertices, indices, transforms = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1] }) =>
    chunks(Array.from(transforms), 16).flatMap((m) => {
      const points = chunks(Array.from(vertices), 3)
        .map(([x, y, z]) => [0, 1, 2].map((row) => m[row] * x + m[row + 4] * y + m[row + 8] * z + m[row + 12] + 0));
      const isMirror = normalOf([[0, 0, 0], m.slice(0, 3), m.slice(4, 7)]).reduce((s, n, i) => s + n * m[8 + i], 0) < 0;
      const corners = indices ? Array.from(indices, (index) => points[index]) : points;
      return chunks(corners, 3).map((triangle) => isMirror ? triangle.reverse() : triangle);
    })
  );
}

/** A triangle's normal, as long as its area. */
export function normalOf([a, b, c]: number[][]): number[] {
  const u = b.map((part, i) => part - a[i]), v = c.map((part, i) => part - a[i]);
  return [0, 1, 2].map((i) => (u[(i + 1) % 3] * v[(i + 2) % 3] - u[(i + 2) % 3] * v[(i + 1) % 3]) / 2);
}

/** The area of the meshes that faces up, and that faces down, seen from above. */
export function areaSeen(input: LevelInput): { up: number; down: number } {
  const areas = worldTriangles(input).map((triangle) => normalOf(triangle)[1]);
  const sum = (sign: number) => +areas.reduce((total, area) => total + Math.max(0, area * sign), 0).toFixed(6);
  return { up: sum(1), down: sum(-1) };
}

/** The fingerprints of a level's tiles, which are equal only where the tiles are. */
export function fingerprintsOf(input: LevelInput): Promise<string[]> {
  const level = prepareLevel(input);
  return Promise.all(level.tiles.map((tile) => fingerprintTile(level, tile)));
}

/** The bytes of a level's tiles. */
export function tilesOfInput(input: LevelInput): Promise<Uint8Array[]> {
  const level = prepareLevel(input);
  return Promise.all(level.tiles.map(async (tile) => (await bakeTile(level, tile)).bytes));
}

function chunks<Item>(items: Item[], size: number): Item[][] {
  return Array.from({ length: items.length / size }, (_, i) => items.slice(i * size, i * size + size));
}
