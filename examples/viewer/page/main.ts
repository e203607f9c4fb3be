/** Ties the page together: a level comes in, the server streams its tiles, and the panels and layers show them. */

import { type LevelInput, prepareLevel, validateLevel } from "@navkiln/navkiln";
import { findPath, tileAt, type TileCoord, type Vec3 } from "@navkiln/navkiln/client";
import { Box3, type Intersection, type Object3D, Vector3 } from "three";
import { byId, Choices } from "./dom.ts";
import { MeadowPlayer } from "./meadow-player.ts";
import { Inspector } from "./panels/inspector.ts";
import { notify } from "./panels/notices.ts";
import { SettingsPanel } from "./panels/settings.ts";
import { SourcesPanel } from "./panels/sources.ts";
import { StreamPanel } from "./panels/stream.ts";
import { watchPointer } from "./pointer.ts";
import type { Scenario } from "./samples.ts";
import { CrateLayer } from "./scene/crate-layer.ts";
import { DebugLayer } from "./scene/debug-layer.ts";
import { grassColors, HerdLayer } from "./scene/herd-layer.ts";
import { LevelLayer } from "./scene/level-layer.ts";
import { empty } from "./scene/objects.ts";
import { RouteLayer } from "./scene/route-layer.ts";
import { TileLayer } from "./scene/tile-layer.ts";
import { Viewport } from "./scene/viewport.ts";
import { Session, tileName } from "./session.ts";
import { adviceOn, describePath, describePoint } from "./words.ts";

const HELP = {
  path: "Click two points for a path. Drag to turn, right-drag to pan, scroll to zoom.",
  crate: "Click to drop a crate, and drag one to move it. Only the tiles that it reaches are baked again.",
  inspect: "Click the level to see the stages of its tile there.",
};

let scenario: Scenario = { name: "", input: {} };
let routeEnds: readonly Vec3[] = [];

const viewport = new Viewport(byId<HTMLCanvasElement>("canvas"));
const level = new LevelLayer(), tiles = new TileLayer(), stage = new DebugLayer();
const crates = new CrateLayer(), herd = new HerdLayer(), route = new RouteLayer();
const cut = byId<HTMLInputElement>("cut");
const stream = new StreamPanel(inspect), settings = new SettingsPanel(bakeAfresh);
const tools = new Choices("tools", { path: "Path", crate: "Crate", inspect: "Inspect" }, useTool);

const session = new Session({
  started(): void {
    stream.start();
    notify("bake");
  },
  tile(event): void {
    stream.apply(event);
    tiles.apply(event);
    if (event.status === "failed") notify("bake", event.error);
    viewport.redraw();
  },
  ended(error): void {
    if (error) notify("bake", error);
    else if (session.navMesh.polygonCount === 0) notify("bake", "No tile has ground. Click one on the map to see why.");
    showRoute();
    stream.choose(inspector.tile);
    stream.end();
    inspector.refresh();
  },
});

const inspector = new Inspector({
  level: () => prepareLevel(currentInput(), settings.def),
  draw(picture): void {
    stage.show(picture);
    level.setGhost(picture !== undefined);
    for (const layer of [tiles, route]) layer.visible = picture === undefined;
    viewport.redraw();
  },
});

const player = new MeadowPlayer({
  navMesh: () => session.navMesh,
  draw({ grass, grazers }): void {
    level.paint(grassColors(grass));
    herd.show(grazers);
    viewport.redraw();
  },
  rebake(): void {
    if (!session.isBaking) bake();
  },
});

viewport.scene.add(level, tiles, stage, crates, herd, route);
watchPointer(viewport, { ground: () => level.ground, crates: () => crates.children, clicked, crateMoved });
cut.addEventListener("input", () => viewport.cutAt(cut.valueAsNumber));
byId("frame").addEventListener("click", () => viewport.frame(level.bounds));
byId("again").addEventListener("click", bake);
byId("forget").addEventListener("click", bakeAfresh);
byId("clear-crates").addEventListener("click", () => {
  crates.clear();
  crateMoved();
});
useTool("path");
new SourcesPanel(open).openSample("Courtyard");

/** Shows a new level. One that the library refuses leaves the last one in place. */
function open(next: Scenario): void {
  const errors = validateLevel(next.input, next.settings ?? settings.def);
  notify("level", ...errors.slice(0, 3), ...errors.some(({ code }) => code === "invalid") ? [] : adviceOn(next.input));
  if (errors.length > 0) return;
  scenario = next;
  routeEnds = next.route ?? [];
  if (next.settings) settings.set(next.settings);
  byId("level-name").textContent = next.name;
  byId("result").textContent = "";
  level.show(next.input);
  tiles.setOpacity(next.meadow ? 0.2 : 0.82);
  for (const layer of [crates, herd]) layer.clear();
  viewport.frame(level.bounds);
  viewport.cutAt(cut.valueAsNumber = 1);
  inspect(undefined);
  bakeAfresh();
  player.play(next.meadow);
}

/** The level with the meadow's grass as it stands, and the user's crates. */
function currentInput(): LevelInput {
  const input = scenario.meadow?.level() ?? scenario.input;
  return { ...input, meshes: [...input.meshes ?? [], ...crates.meshes()] };
}

function bake(): void {
  byId("clear-crates").hidden = crates.children.length === 0;
  session.bake(currentInput(), settings.def);
}

function bakeAfresh(): void {
  for (const holder of [session, tiles, stream]) holder.forget();
  empty(route);
  bake();
}

function useTool(tool: keyof typeof HELP): void {
  tools.value = tool;
  byId("help").textContent = HELP[tool];
  byId("result").textContent = "";
  if (tool === "path") inspect(undefined);
}

function clicked(hit: Intersection): void {
  const point = hit.point.toArray();
  if (tools.value === "path") {
    routeEnds = routeEnds.length === 1 ? [routeEnds[0], point] : [point];
    inspect(undefined);
    showRoute();
  } else if (tools.value === "crate") {
    crates.drop(hit.point);
    crateMoved(crates.children.at(-1));
  } else {
    const tile = tileAt(settings.def, point), owner = level.idAt(hit) ?? "The level";
    byId("result").textContent = `${owner} at ${describePoint(hit.point)}, in tile ${tileName(tile)}`;
    inspect(tile);
  }
}

function crateMoved(crate?: Object3D): void {
  byId("result").textContent = crate ? `Crate at ${describePoint(crate.position)}` : "";
  viewport.redraw();
  bake();
}

async function inspect(tile: TileCoord | undefined): Promise<void> {
  stream.choose(tile);
  const shown = await inspector.inspect(tile);
  if (shown?.length) viewport.approach(new Box3().setFromArray(shown));
}

function showRoute(): void {
  const [from, to] = routeEnds, { navMesh } = session;
  const path = to && findPath(navMesh, from, to, { filter: scenario.filter });
  byId("path").textContent = path ? describePath(path) : from ? "Now click the end of the path" : "";
  route.show(routeEnds, path, navMesh, Math.max(1, level.bounds.getSize(new Vector3()).length() / 40));
  viewport.redraw();
}
