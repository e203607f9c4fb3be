/**
 * A pool of workers for `bakeRegion`, on Web Workers and on Node's threads.
 *
 * @module
 */

export { createPool, type Pool, type PoolOptions } from "./pool.ts";
export { serveBakes } from "./serve.ts";
