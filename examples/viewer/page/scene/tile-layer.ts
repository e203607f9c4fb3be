import { decodeTile, type Tile, type TileEvent, type TileSurface, tileSurface } from "@navkiln/navkiln/client";
import { BufferAttribute, Group, LineBasicMaterial, LineSegments, Mesh, MeshLambertMaterial } from "three";
import { type ShownStatus, STATUS_COLORS } from "../palette.ts";
import { tileName } from "../session.ts";
import { empty, placed, pushedBack } from "./objects.ts";

const EDGES = new LineBasicMaterial({ color: "#0b0e13", transparent: true, opacity: 0.4, depthWrite: false });
const TINTS = Object.fromEntries(
  Object.entries(STATUS_COLORS).map(([status, color]) => [
    status,
    new MeshLambertMaterial({
      color,
      vertexColors: true,
      flatShading: true,
      transparent: true,
      depthWrite: false,
      ...pushedBack(-1),
    }),
  ]),
) as Record<ShownStatus, MeshLambertMaterial>;

/** The navmesh, each tile tinted by how it last arrived. Areas other than 1 are darker. */
export class TileLayer extends Group {
  readonly #surfaces = new Map<string, Mesh>();

  /** Shows one event. As in the navmesh, a tile that failed leaves the old one in place. */
  apply(event: TileEvent): void {
    const name = tileName(event);
    if ("bytes" in event || event.status === "removed") this.#drop(name);
    if ("bytes" in event) this.#surfaces.set(name, this.#draw(decodeTile(event.bytes)));
    const surface = this.#surfaces.get(name);
    if (surface && event.status !== "removed") surface.material = TINTS[event.status];
  }

  forget(): void {
    empty(this);
    this.#surfaces.clear();
  }

  /** How much of the ground under the navmesh is hidden, 0 to 1. */
  setOpacity(opacity: number): void {
    for (const tint of Object.values(TINTS)) tint.opacity = opacity;
    EDGES.opacity = opacity / 2;
  }

  #draw(tile: Tile): Mesh {
    const surface = tileSurface(tile), { vertices, indices, areas } = surface;
    // Triangles of different areas share vertices, so each takes its own three to be shaded apart.
    const corners = new Float64Array(indices.length * 3).map((_, i) => vertices[indices[i / 3 | 0] * 3 + i % 3]);
    const shades = new Float32Array(corners.length).map((_, i) => shadeOf(areas[i / 9 | 0]));
    const mesh = placed(Mesh, TINTS.baked, corners), edges = placed(LineSegments, EDGES, vertices, rims(tile, surface));
    mesh.geometry.setAttribute("color", new BufferAttribute(shades, 3));
    edges.renderOrder = 1;
    // Between its samples the surface may dip under the ground that it describes.
    this.add(new Group().add(mesh, edges).translateY(tile.grid.cellHeight));
    return mesh;
  }

  #drop(name: string): void {
    const group = this.#surfaces.get(name)?.parent;
    if (group) empty(group.removeFromParent());
    this.#surfaces.delete(name);
  }
}

function shadeOf(area: number): number {
  return area === 1 ? 1 : 0.3 + 0.14 * ((area - 2) % 4);
}

/** The polygons' outlines as they follow the ground: the detail edges that have no twin in their own polygon. */
function rims({ detail: { firstTriangle } }: Tile, { vertices, indices }: TileSurface): number[] {
  const count = vertices.length / 3, ends: number[] = [];
  for (let polygon = 0; polygon + 1 < firstTriangle.length; polygon++) {
    const unpaired = new Set<number>();
    for (let corner = firstTriangle[polygon] * 3; corner < firstTriangle[polygon + 1] * 3; corner++) {
      const from = indices[corner], to = indices[corner % 3 === 2 ? corner - 2 : corner + 1];
      if (!unpaired.delete(to * count + from)) unpaired.add(from * count + to);
    }
    for (const edge of unpaired) ends.push(Math.floor(edge / count), edge % count);
  }
  return ends;
}
