/** Bits of an exponent's fraction past this many change no result by more than its last digits. */
const FRACTION_BITS = 60;

/**
 * `base` to the power of `exponent`, for a base from 0 to 1 and an exponent above 0.
 *
 * `Math.pow` differs between engines, while products and square roots are rounded alike on all. So each bit of the
 * exponent picks a factor: a repeated square before the point, and a repeated square root after it.
 */
export function exactPower(base: number, exponent: number): number {
  if (base === 0) return 0;
  let result = 1, fraction = exponent - Math.floor(exponent);
  for (let whole = Math.floor(exponent), square = base; whole > 0; whole >>= 1, square *= square) {
    if (whole & 1) result *= square;
  }
  for (let bit = 0, root = base; fraction > 0 && bit < FRACTION_BITS; bit++) {
    root = Math.sqrt(root);
    fraction *= 2;
    if (fraction < 1) continue;
    fraction -= 1;
    result *= root;
  }
  return result;
}
