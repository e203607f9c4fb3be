/** Terms of the continued fraction: more than doubles can tell apart, up to 45 degrees. */
const TERMS = 12;

/**
 * The tangent of an angle from 0 up to 90 degrees, exact at 0 and 45.
 *
 * Engines round `Math.tan` differently, and a slope limit decides bytes. This is Lambert's continued fraction,
 * x / (1 - x² / (3 - x² / (5 - ...))), in the four operations that all engines round alike.
 */
export function tangentOfDegrees(degrees: number): number {
  if (degrees === 45) return 1;
  if (degrees > 45) return 1 / tangentOfDegrees(90 - degrees);
  const x = degrees * Math.PI / 180;
  let tail = 2 * TERMS + 1;
  for (let odd = tail - 2; odd >= 1; odd -= 2) tail = odd - x * x / tail;
  return x / tail;
}
