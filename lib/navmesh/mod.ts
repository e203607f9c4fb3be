export {
  EDGE_INFO_IDENTICAL,
  EDGE_INFO_INCOMING,
  EDGE_INFO_NO_SHARED_EDGE,
  EDGE_INFO_OUTGOING,
  NO_EDGE,
  packShapeEdgeInfo,
  type ShapeEdgeInfo,
  unpackShapeEdgeInfo,
} from "./edge-info.ts";
export { tileAt, tilesNear } from "./grid.ts";
export { looseLinks } from "./links.ts";
export { applyEvent, createNavMesh, tilesOf, withoutTiles, withTiles } from "./navmesh.ts";
export { findNearest, heightAt } from "./nearest.ts";
export { isPathValid } from "./path-valid.ts";
export { findPath } from "./path.ts";
export { randomPoint } from "./random.ts";
export { reachableFrom } from "./reachable.ts";
export { moveAlongSurface, raycast } from "./trace.ts";
export { type Connection, type TriangleGraph, triangleGraph, type TriangleNode } from "./triangle-graph.ts";
export type {
  GroundPoint,
  LooseLink,
  NavMesh,
  NavMeshLimits,
  NavMeshOptions,
  Path,
  QueryFilter,
  QueryOptions,
  RandomPointOptions,
  RayHit,
  Reach,
  WallDistance,
} from "./types.ts";
export { distanceToWall } from "./wall.ts";
