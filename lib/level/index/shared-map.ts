/** A leaf holds entries; a branch holds a node for each value of the next five bits of a key's hash. */
type Node<Key, Value> = ReadonlyMap<Key, Value> | readonly Node<Key, Value>[];

const BITS = 5, BRANCHES = 32, LEAF_SIZE = 64;

/** Past this the hash has no bits left. Keys that collide by design end in one large leaf, which still works. */
const LAST_SHIFT = 25;

/** An immutable map whose next version shares every node that a change does not pass through. */
export class SharedMap<Key extends string | number, Value> {
  readonly #root: Node<Key, Value>;

  constructor(root: Node<Key, Value> = new Map()) {
    this.#root = root;
  }

  get(key: Key): Value | undefined {
    let node = this.#root;
    for (let hash = hashOf(key); isBranch(node); hash >>>= BITS) node = node[hash % BRANCHES];
    return node.get(key);
  }

  /** This map with some keys set, and those that map to undefined removed. */
  with(changes: ReadonlyMap<Key, Value | undefined>): SharedMap<Key, Value> {
    return new SharedMap(changed(this.#root, [...changes], 0));
  }

  forEach(visit: (value: Value, key: Key) => void): void {
    const walk = (node: Node<Key, Value>): void => isBranch(node) ? node.forEach(walk) : node.forEach(visit);
    walk(this.#root);
  }
}

function changed<Key extends string | number, Value>(
  node: Node<Key, Value>,
  changes: [Key, Value | undefined][],
  shift: number,
): Node<Key, Value> {
  if (changes.length === 0) return node;
  if (isBranch(node)) {
    const groups = node.map((): typeof changes => []);
    for (const change of changes) groups[(hashOf(change[0]) >>> shift) % BRANCHES].push(change);
    return node.map((child, i) => changed(child, groups[i], shift + BITS));
  }
  const leaf = new Map(node);
  for (const [key, value] of changes) {
    if (value === undefined) leaf.delete(key);
    else leaf.set(key, value);
  }
  if (leaf.size <= LEAF_SIZE || shift > LAST_SHIFT) return leaf;
  return changed(new Array(BRANCHES).fill(new Map()), [...leaf], shift);
}

function isBranch<Key, Value>(node: Node<Key, Value>): node is readonly Node<Key, Value>[] {
  return Array.isArray(node);
}

function hashOf(key: string | number): number {
  let hash = 0;
  if (typeof key === "number") hash = mix(mix(key / 0x1_0000_0000) ^ key);
  else for (let i = 0; i < key.length; i++) hash = mix(hash ^ key.charCodeAt(i));
  return hash >>> 0;
}

function mix(bits: number): number {
  const product = Math.imul(bits, 0x9e3779b1);
  return product ^ product >>> 15;
}
