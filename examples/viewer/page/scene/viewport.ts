import {
  Box3,
  DirectionalLight,
  HemisphereLight,
  type Intersection,
  type Object3D,
  PerspectiveCamera,
  Plane,
  Raycaster,
  Scene,
  Sphere,
  Vector2,
  Vector3,
  WebGLRenderer,
} from "three";
import { OrbitControls } from "three/examples/jsm/controls/OrbitControls.js";

const FIELD_OF_VIEW = 35;
const VANTAGE = new Vector3(0.42, 0.95, 0.8).normalize();

/** The canvas, its camera and its lights. A frame is drawn only after `redraw`. */
export class Viewport {
  readonly scene = new Scene();
  readonly controls: OrbitControls;
  readonly canvas: HTMLCanvasElement;
  readonly #camera = new PerspectiveCamera(FIELD_OF_VIEW);
  readonly #renderer: WebGLRenderer;
  /** Whatever lies above this is neither drawn nor picked. */
  readonly #cut = new Plane(new Vector3(0, -1, 0), 0);
  readonly #bounds = new Box3();
  #isFrameAsked = false;

  constructor(canvas: HTMLCanvasElement) {
    this.canvas = canvas;
    this.#renderer = new WebGLRenderer({ canvas, antialias: true, alpha: true });
    this.#renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.controls = new OrbitControls(this.#camera, canvas);
    this.controls.zoomToCursor = true;
    this.controls.addEventListener("change", () => this.redraw());
    const sun = new DirectionalLight("#fff4e4", 2.25);
    sun.position.set(-0.55, 1, 0.35);
    this.scene.add(sun, new HemisphereLight("#dfe9ff", "#353a48", 1.55));
    new ResizeObserver(() => this.#resize()).observe(canvas);
    this.#resize();
  }

  /** Asks for one frame, however often it is called before that is drawn. */
  redraw(): void {
    if (this.#isFrameAsked) return;
    this.#isFrameAsked = true;
    requestAnimationFrame(() => {
      this.#isFrameAsked = false;
      this.#draw();
    });
  }

  /** Looks at the middle of a level from where all of it shows. */
  frame(bounds: Box3): void {
    this.#bounds.copy(bounds.isEmpty() ? new Box3(new Vector3(), new Vector3(1, 1, 1)) : bounds);
    this.#lookAt(this.#bounds, VANTAGE);
  }

  /** Moves in on a part of the level without turning. A camera that is as near as that already stays where it is. */
  approach(part: Box3): void {
    const away = this.#camera.position.clone().sub(this.controls.target);
    if (away.length() > 0.9 * this.#distanceToSee(part)) this.#lookAt(part, away.normalize());
  }

  /** Hides what lies above a share of the level's height, to look into buildings. 1 hides nothing. */
  cutAt(share: number): void {
    const { min, max } = this.#bounds, headroom = 0.5;
    this.#cut.constant = min.y + headroom + share * (max.y - min.y);
    this.#renderer.clippingPlanes = share < 1 ? [this.#cut] : [];
    this.redraw();
  }

  /** The nearest visible point of these objects under the pointer. */
  pick({ offsetX, offsetY }: MouseEvent, objects: Object3D[]): Intersection | undefined {
    const raycaster = new Raycaster(), { clientWidth, clientHeight } = this.canvas;
    this.scene.updateMatrixWorld();
    this.#camera.updateMatrixWorld();
    raycaster.setFromCamera(new Vector2(2 * offsetX / clientWidth - 1, 1 - 2 * offsetY / clientHeight), this.#camera);
    return raycaster.intersectObjects(objects).find(({ point }) =>
      this.#renderer.clippingPlanes.every((plane) => plane.distanceToPoint(point) >= 0)
    );
  }

  #lookAt(box: Box3, from: Vector3): void {
    this.#camera.position.copy(box.getCenter(this.controls.target)).addScaledVector(from, this.#distanceToSee(box));
    this.controls.update();
    this.redraw();
  }

  #distanceToSee(box: Box3): number {
    const spread = Math.tan(FIELD_OF_VIEW * Math.PI / 360) * Math.min(1, this.#camera.aspect);
    return 1.05 * Math.max(box.getBoundingSphere(new Sphere()).radius, 1) / spread;
  }

  #draw(): void {
    // The depth range follows the camera, so that the navmesh stays clear of the floor under it at any zoom.
    const camera = this.#camera, distance = Math.max(camera.position.distanceTo(this.controls.target), 1);
    camera.near = distance / 50;
    camera.far = 2 * distance + 2 * this.#bounds.getSize(new Vector3()).length();
    camera.updateProjectionMatrix();
    this.#renderer.render(this.scene, camera);
  }

  #resize(): void {
    const { clientWidth, clientHeight } = this.canvas;
    this.#renderer.setSize(clientWidth, clientHeight, false);
    this.#camera.aspect = clientWidth / Math.max(clientHeight, 1);
    this.redraw();
  }
}
