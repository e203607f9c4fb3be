import type { Intersection, Object3D } from "three";
import type { Viewport } from "./scene/viewport.ts";

/** A press that moves further than this many pixels is a drag, and no click. */
const CLICK_SLACK = 4;

/** What the pointer acts on. */
export interface PointerHost {
  ground(): Object3D;
  crates(): Object3D[];
  clicked(hit: Intersection): void;
  crateMoved(crate: Object3D): void;
}

/** Tells a click on the ground and the drag of a crate from the drags that turn the camera. */
export function watchPointer(viewport: Viewport, host: PointerHost): void {
  const { canvas, controls } = viewport;
  let press: { x: number; y: number; crate?: Object3D; isDrag: boolean } | undefined;

  // Captured, so that the camera's controls are off before they hear of a press on a crate.
  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    const crates = host.crates();
    const hit = crates.length > 0 ? viewport.pick(event, [host.ground(), ...crates]) : undefined;
    press = { x: event.clientX, y: event.clientY, crate: crates.find((crate) => crate === hit?.object), isDrag: false };
    controls.enabled = !press.crate;
    canvas.setPointerCapture(event.pointerId);
  }, { capture: true });

  canvas.addEventListener("pointermove", (event) => {
    if (!press) return;
    press.isDrag ||= Math.hypot(event.clientX - press.x, event.clientY - press.y) > CLICK_SLACK;
    const hit = press.crate && press.isDrag ? viewport.pick(event, [host.ground()]) : undefined;
    if (!hit) return;
    press.crate?.position.copy(hit.point);
    viewport.redraw();
  });

  const release = (event: PointerEvent): void => {
    if (!press) return;
    const { crate, isDrag } = press;
    press = undefined;
    controls.enabled = true;
    if (crate && isDrag) host.crateMoved(crate);
    const hit = crate || isDrag || event.type !== "pointerup" ? undefined : viewport.pick(event, [host.ground()]);
    if (hit) host.clicked(hit);
  };
  canvas.addEventListener("pointerup", release);
  canvas.addEventListener("pointercancel", release);
}
