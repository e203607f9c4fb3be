/** A table with room for `length` numbers: this one, or a larger copy. Its rows so far stay readable in the old one. */
export function withRoom<Table extends Int32Array | Float64Array>(table: Table, length: number): Table {
  if (length <= table.length) return table;
  const larger = new (table.constructor as new (length: number) => Table)(length * 2);
  larger.set(table);
  return larger;
}
