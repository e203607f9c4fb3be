import type { LevelInput } from "@navkiln/navkiln";
import {
  Box3,
  BufferAttribute,
  DoubleSide,
  Group,
  type Intersection,
  Line,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshLambertMaterial,
} from "three";
import { linkArc, ringEdges, Solids, volumeEdges } from "./level-shapes.ts";
import { empty, placed, pushedBack } from "./objects.ts";

const CLAY = new MeshLambertMaterial({ color: "#8d95a3", flatShading: true, side: DoubleSide });
const PAINTED = new MeshLambertMaterial({ vertexColors: true, flatShading: true, side: DoubleSide });
const GHOST = new MeshLambertMaterial({
  color: "#8d95a3",
  flatShading: true,
  side: DoubleSide,
  forceSinglePass: true,
  transparent: true,
  opacity: 0.16,
  depthWrite: false,
  ...pushedBack(3),
});
const LINES = {
  include: new LineBasicMaterial({ color: "#7ee08a" }),
  exclude: new LineBasicMaterial({ color: "#ff7a6b" }),
  area: new LineBasicMaterial({ color: "#8fc7ff" }),
  link: new LineBasicMaterial({ color: "#f08fe0" }),
};

/** How far above and below the level a volume is drawn, in meters. */
const VOLUME_MARGIN = 2;

/** The level's own geometry in one mesh, with its volumes, cuts and links as lines. */
export class LevelLayer extends Group {
  /** What a click can land on. */
  ground: Mesh = new Mesh();
  readonly bounds = new Box3();
  #solids = new Solids();
  #isGhost = false;

  show({ meshes = [], terrains = [], outlines = [], volumes = [], links = [] }: LevelInput): void {
    empty(this);
    const solids = this.#solids = new Solids();
    for (const mesh of meshes) solids.addMesh(mesh);
    for (const terrain of terrains) solids.addTerrain(terrain);
    for (const outline of outlines) {
      if (outline.area !== 0) solids.addFloor(outline);
      else this.add(placed(LineSegments, LINES.exclude, ringEdges(outline.ring, 0.02)));
    }
    this.add(this.ground = placed(Mesh, CLAY, solids.vertices, solids.indices));
    const { min, max } = this.bounds.setFromArray(solids.vertices);
    for (const volume of this.bounds.isEmpty() ? [] : volumes) {
      const edges = volumeEdges(volume, min.y - VOLUME_MARGIN, max.y + VOLUME_MARGIN);
      this.add(placed(LineSegments, LINES[volume.kind], edges));
    }
    for (const link of links) this.add(placed(Line, LINES.link, linkArc(link).flat()));
    this.#dress();
  }

  /** The id of the item that a ray hit. */
  idAt({ faceIndex }: Intersection): string | undefined {
    return this.#solids.idOf(faceIndex ?? 0);
  }

  /** Colors the vertices, in linear RGB. */
  paint(colors: Float32Array): void {
    const { geometry } = this.ground, painted = geometry.getAttribute("color");
    if (painted instanceof BufferAttribute) painted.copyArray(colors).needsUpdate = true;
    else geometry.setAttribute("color", new BufferAttribute(colors, 3));
    this.#dress();
  }

  /** Makes the level see-through, so that a stage's picture shows under roofs and lintels. */
  setGhost(isGhost: boolean): void {
    this.#isGhost = isGhost;
    this.#dress();
  }

  #dress(): void {
    this.ground.material = this.#isGhost ? GHOST : this.ground.geometry.hasAttribute("color") ? PAINTED : CLAY;
  }
}
