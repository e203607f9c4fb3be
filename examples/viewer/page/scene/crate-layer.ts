import type { Mesh as LevelMesh } from "@navkiln/navkiln";
import {
  BoxGeometry,
  EdgesGeometry,
  Group,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshLambertMaterial,
  type Vector3,
} from "three";

/** Meters. A crate is sunk a little, so that it stands on a slope without a gap. */
const SIDE = 2, SUNK = 0.25;

const BOX = new BoxGeometry(SIDE, SIDE, SIDE).translate(0, SIDE / 2 - SUNK, 0);
const EDGES = new EdgesGeometry(BOX);
const WOOD = new MeshLambertMaterial({ color: "#d8553f" });
const BATTENS = new LineBasicMaterial({ color: "#ffe2cf" });

/** The crates that the user has put down. Its children are the crates. */
export class CrateLayer extends Group {
  /** Puts a new crate on the ground at a point. */
  drop(at: Vector3): void {
    const crate = new Mesh(BOX, WOOD), battens = new LineSegments(EDGES, BATTENS);
    // Rays hit lines from a meter away, which would make the ground around a crate a handle too.
    battens.raycast = () => {};
    crate.position.copy(at);
    this.add(crate.add(battens));
  }

  /** The crates as one instanced mesh of a level. */
  meshes(): LevelMesh[] {
    if (this.children.length === 0) return [];
    this.updateMatrixWorld();
    const transforms = this.children.flatMap(({ matrixWorld }) => matrixWorld.elements);
    return [{ vertices: BOX.attributes.position.array, indices: BOX.index?.array, transforms }];
  }
}
