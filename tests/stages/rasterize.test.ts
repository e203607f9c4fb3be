import { assert, assertEquals } from "@std/assert";
import { forEachSolid, type Heightfield, type SolidSpan } from "../../lib/stages/mod.ts";
import { rectangle, Scene } from "../support/levels.ts";
import { seededRandom } from "../support/random.ts";
import { draw, stagesOf } from "../support/stages.ts";

function solidsOf(field: Heightfield): SolidSpan[] {
  const all: SolidSpan[] = [];
  forEachSolid(field, (span) => all.push({ ...span, x: span.x - field.border, z: span.z - field.border }));
  return all;
}

const rasterized = (scene: Scene, options = {}) => solidsOf(stagesOf({ meshes: [scene.mesh()] }, options).solids);

Deno.test("a floor takes the cells whose inside it overlaps, with tops up and bottoms down", () => {
  assertEquals(rasterized(new Scene().ground([1, 1], [2.5, 2], 3).ground([5, 5], [6, 6], -1.5)), [
    { x: 1, z: 1, bottom: 3, top: 3, area: 1 },
    { x: 2, z: 1, bottom: 3, top: 3, area: 1 },
    { x: 5, z: 5, bottom: -2, top: -1, area: 1 },
  ]);
});

Deno.test("walls on cell lines belong to the cells behind them", () => {
  assertEquals(rasterized(new Scene().block([2, 0, 3], [3, 4, 4])), [{ x: 2, z: 3, bottom: 0, top: 4, area: 1 }]);
});

Deno.test("a wall with a sloping top is no taller in a cell than it is there", () => {
  const tops = rasterized(new Scene().face([0, 0, 1.5], [4, 0, 1.5], [4, 8, 1.5])).map(({ top }) => top);
  assertEquals(tops, [2, 4, 6, 8]);
});

Deno.test("spans that touch merge, in whatever order they come", () => {
  const scene = new Scene().block([1, 6, 1], [2, 7, 2]).block([1, 0, 1], [2, 1, 2]).block([1, 9, 1], [2, 10, 2]);
  const ranges = () => rasterized(scene).map(({ bottom, top }) => [bottom, top]);
  assertEquals(ranges(), [[9, 10], [6, 7], [0, 1]]);
  scene.face([1.5, 1, 1.2], [1.5, 1, 1.8], [1.5, 6, 1.5]);
  assertEquals(ranges(), [[9, 10], [0, 7]]);
});

Deno.test("of coincident faces the highest wins, then area 0, then the larger area", () => {
  const winner = (...faces: [y: number, area: number][]) => {
    const meshes = faces.map(([y, areas]) => ({ ...new Scene().ground([1, 1], [2, 2], y).mesh(), areas }));
    return solidsOf(stagesOf({ meshes }).solids).map(({ area }) => area);
  };
  assertEquals(winner([0.5, 9], [0.6, 2], [0.4, 0]), [2]);
  assertEquals(winner([0.5, 9], [0.5, 0], [0.5, 2]), [0]);
  assertEquals(winner([0.5, 2], [0.5, 9]), [9]);
});

Deno.test("an outline takes the cells whose centers it holds, and a cut all that it overlaps", () => {
  const outlines = [{ ring: rectangle(0.4, 0.6, 5.4, 4), area: 2 }, { ring: rectangle(1.9, 2, 2.1, 2.1), area: 0 }];
  const { gaps } = stagesOf({ outlines });
  assertEquals(draw(gaps, gaps.area, 6, 5), ["      ", "22222 ", "2  22 ", "22222 ", "      "]);
});

Deno.test("random triangles are covered, within five cell heights of what they reach near each cell", () => {
  const random = seededRandom(3), snapped = (size: number) => Math.round(random() * size * 256) / 256;
  for (let i = 0; i < 200; i++) {
    const corners = [0, 1, 2].map(() => [snapped(16), snapped(i % 2 ? 60 : 6), snapped(i % 5 ? 16 : 1)] as const);
    const spans = rasterized(new Scene().face(...corners));
    for (let cell = 0; cell < 256; cell++) {
      const x = cell % 16, z = cell >> 4, span = spans.find((other) => other.x === x && other.z === z);
      const heightsWithin = (margin: number) =>
        [[0, x, 1], [0, x + 1, -1], [2, z, 1], [2, z + 1, -1]]
          .reduce<(readonly number[])[]>(
            (part, [axis, at, sign]) => clip(part, axis, at + sign * margin, sign),
            corners,
          )
          .map((point) => point[1]);
      const inner = heightsWithin(1 / 256), whole = heightsWithin(0), where = `triangle ${i}, cell ${x}, ${z}`;
      assert(span ? whole.length > 0 : inner.length === 0, where);
      if (!span) continue;
      assert(span.bottom < Math.min(...inner) + 0.01 && span.top > Math.max(...inner) - 0.01, where);
      const near = heightsWithin(-1.5);
      assert(span.bottom > Math.min(...near) - 5.01 && span.top < Math.max(...near) + 5.01, where);
    }
  }
});

/** The part of a polygon on one side of a plane across an axis. */
function clip(points: (readonly number[])[], axis: number, at: number, sign: number): (readonly number[])[] {
  return points.flatMap((a, i) => {
    const b = points[(i + 1) % points.length], inA = (a[axis] - at) * sign, inB = (b[axis] - at) * sign;
    const crossing = inA * inB < 0 ? [a.map((value, k) => value + (b[k] - value) * inA / (inA - inB))] : [];
    return inA >= 0 ? [a, ...crossing] : crossing;
  });
}
