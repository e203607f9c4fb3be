import type { TileCoord, TileEvent } from "@navkiln/navkiln/client";
import { byId, legendItem } from "../dom.ts";
import { STATUS_COLORS } from "../palette.ts";
import { tileName } from "../session.ts";

/** The share of a tile's side that its square on the map takes. */
const SQUARE = 0.9;

/** The latest bake's progress and times, and a map of the tiles by how each arrived. */
export class StreamPanel {
  readonly #map = byId<SVGSVGElement>("map");
  readonly #squares = new Map<string, SVGRectElement>();
  readonly #onChoose: (tile: TileCoord) => void;
  #extent = { minX: Infinity, minZ: Infinity, maxX: -Infinity, maxZ: -Infinity };
  #counts: Record<string, number> = {};
  #startedAt = 0;
  #firstAfter = 0;
  #bytes = 0;

  constructor(onChoose: (tile: TileCoord) => void) {
    this.#onChoose = onChoose;
  }

  start(): void {
    this.#counts = {};
    this.#bytes = 0;
    this.#startedAt = performance.now();
    byId<HTMLProgressElement>("progress").value = 0;
    byId("stream").setAttribute("aria-busy", "true");
  }

  apply(event: TileEvent): void {
    const elapsed = Math.round(performance.now() - this.#startedAt), { done, total, status } = event;
    if (done === 1) this.#firstAfter = elapsed;
    if ("bytes" in event) this.#bytes += event.bytes.length;
    this.#counts[status] = (this.#counts[status] ?? 0) + 1;
    byId<HTMLProgressElement>("progress").value = done / total;
    byId("times").textContent = `${done} of ${total} in ${elapsed} ms, first in ${this.#firstAfter} ms, ` +
      `${(this.#bytes / 1000).toFixed(1)} kB`;
    this.#showCounts();
    const square = this.#squares.get(tileName(event)) ?? this.#addSquare(event);
    square.setAttribute("fill", status === "removed" ? "none" : STATUS_COLORS[status]);
    square.dataset.status = status;
  }

  end(): void {
    byId("stream").setAttribute("aria-busy", "false");
  }

  /** Outlines one tile on the map, or none. */
  choose(tile?: TileCoord): void {
    this.#map.querySelector(".chosen")?.classList.remove("chosen");
    if (tile) this.#squares.get(tileName(tile))?.classList.add("chosen");
  }

  forget(): void {
    this.#map.replaceChildren();
    this.#squares.clear();
    this.#extent = { minX: Infinity, minZ: Infinity, maxX: -Infinity, maxZ: -Infinity };
    this.#counts = {};
    this.#showCounts();
    byId("times").textContent = "No tiles";
    this.end();
  }

  #showCounts(): void {
    const lines = Object.entries(STATUS_COLORS).map(([status, color]) =>
      legendItem(color, `${this.#counts[status] ?? 0} ${status}`)
    );
    byId("counts").replaceChildren(...lines);
  }

  #addSquare({ x, z }: TileCoord): SVGRectElement {
    const square = document.createElementNS("http://www.w3.org/2000/svg", "rect"), extent = this.#extent;
    for (const [name, value] of Object.entries({ x, y: z, width: SQUARE, height: SQUARE, rx: 0.1 })) {
      square.setAttribute(name, String(value));
    }
    square.dataset.tile = tileName({ x, z });
    square.addEventListener("click", () => this.#onChoose({ x, z }));
    this.#squares.set(square.dataset.tile, this.#map.appendChild(square));
    extent.minX = Math.min(extent.minX, x), extent.maxX = Math.max(extent.maxX, x + 1);
    extent.minZ = Math.min(extent.minZ, z), extent.maxZ = Math.max(extent.maxZ, z + 1);
    const { minX, minZ, maxX, maxZ } = extent;
    this.#map.setAttribute("viewBox", `${minX - 0.05} ${minZ - 0.05} ${maxX - minX} ${maxZ - minZ}`);
    return square;
  }
}
