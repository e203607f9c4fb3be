/** The longest id that a reader makes from names, which leaves room for a file's name and a count. */
const MAX_NAME = 120;

/**
 * Unique ids for things whose names may repeat. Each path lists a thing's ancestors, then its own name.
 *
 * A name that occurs once is the id. A repeated name takes its ancestors ("Kitchen/Crate"), and where that repeats
 * too, its place among the repeats ("Kitchen/Crate#2"). No id depends on geometry or on an index in the file, so
 * moving, adding, removing or reordering things of other names changes none.
 */
export function uniqueIds(paths: readonly (readonly string[])[]): string[] {
  const uses = new Map<string, number>();
  for (const path of paths) uses.set(path.at(-1)!, (uses.get(path.at(-1)!) ?? 0) + 1);
  const wanted = paths.map((path) => tailOf(uses.get(path.at(-1)!) === 1 ? path.slice(-1) : path));
  const reserved = new Set(wanted), lastCount = new Map<string, number>();
  return wanted.map((id) => {
    let count = (lastCount.get(id) ?? 0) + 1;
    while (count > 1 && reserved.has(`${id}#${count}`)) count++;
    lastCount.set(id, count);
    return count === 1 ? id : `${id}#${count}`;
  });
}

/** As much of a path's end as fits an id. */
function tailOf(path: readonly string[]): string {
  let id = path[path.length - 1].slice(0, MAX_NAME);
  for (let i = path.length - 2; i >= 0 && id.length + path[i].length < MAX_NAME; i--) id = `${path[i]}/${id}`;
  return id;
}
