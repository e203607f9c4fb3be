/** Red, green and blue in sRGB, 0 to 255. */
export type Colour = readonly [number, number, number];

const COLOURS: readonly Colour[] = [
  [56, 168, 214],
  [240, 162, 58],
  [104, 190, 96],
  [214, 96, 140],
  [150, 120, 220],
  [226, 208, 78],
  [64, 196, 176],
  [206, 112, 76],
];

/** The colour of a walkable area, the same in every export. Past the first eight they repeat, darker each round. */
export function areaColour(area: number): Colour {
  const [red, green, blue] = COLOURS[(area - 1) % COLOURS.length];
  const shade = 1 - 0.09 * Math.floor((area - 1) / COLOURS.length);
  return [red * shade, green * shade, blue * shade];
}
