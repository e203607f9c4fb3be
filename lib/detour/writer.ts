/** Appends runs of little-endian numbers to a buffer whose size is known beforehand. */
export class RecordWriter {
  readonly bytes: Uint8Array<ArrayBuffer>;
  readonly #view: DataView;
  #at = 0;

  constructor(size: number) {
    this.bytes = new Uint8Array(size);
    this.#view = new DataView(this.bytes.buffer);
  }

  u8(values: ArrayLike<number>): void {
    this.bytes.set(values, this.#at);
    this.#at += values.length;
  }

  u16(values: ArrayLike<number>): void {
    for (let i = 0; i < values.length; i++, this.#at += 2) this.#view.setUint16(this.#at, values[i], true);
  }

  /** Signed or unsigned: both have the same bits. */
  i32(values: ArrayLike<number>): void {
    for (let i = 0; i < values.length; i++, this.#at += 4) this.#view.setInt32(this.#at, values[i], true);
  }

  f32(values: ArrayLike<number>): void {
    for (let i = 0; i < values.length; i++, this.#at += 4) this.#view.setFloat32(this.#at, values[i], true);
  }

  zeros(count: number): void {
    this.#at += count;
  }
}
