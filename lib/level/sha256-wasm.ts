// A module of its own, so that it can be loaded late and a bundler can still drop the other algorithms.
export { createSHA256 } from "hash-wasm";
