import { type BakeReport, bakeTile, type Level, type TileCoord } from "@navkiln/navkiln";
import { describeEmptyReason } from "@navkiln/navkiln/formats";
import { type DebugGeometry, debugTile, type DebugView } from "@navkiln/navkiln/stages";
import { byId, Choices, element, legendItem } from "../dom.ts";
import { tileName } from "../session.ts";

const VIEWS: Record<DebugView | "none", string> = {
  voxels: "Voxels",
  openSpace: "Open space",
  regions: "Regions",
  contours: "Contours",
  polygons: "Polygons",
  detail: "Detail",
  none: "Back to the navmesh",
};

/** What the inspector needs of the page. */
export interface InspectorHost {
  /** The level as it stands now. */
  level(): Level;
  /** Draws a stage's picture in place of the navmesh, or the navmesh again. */
  draw(picture?: DebugGeometry): void;
}

/**
 * One tile's stages and report. The tile is baked again here, in the browser: a tile is the same on every runtime,
 * and one that came from the store has no report.
 */
export class Inspector {
  /** The tile that is shown. */
  tile: TileCoord | undefined;
  readonly #host: InspectorHost;
  readonly #views = new Choices("views", VIEWS, () => this.#draw());
  #pictures: Record<DebugView, DebugGeometry> | undefined;
  /** Counts refreshes, so that a slow one cannot replace a later one. */
  #refreshes = 0;

  constructor(host: InspectorHost) {
    this.#host = host;
  }

  /** Shows a tile, or none, and gives its voxels' vertices: all that any of its pictures covers. */
  async inspect(tile?: TileCoord): Promise<Float64Array | undefined> {
    this.tile = tile;
    if (!this.#views.value || this.#views.value === "none") this.#views.value = "openSpace";
    byId("inspected").textContent = tile ? `Stages of tile ${tileName(tile)}` : "Stages";
    byId("inspector").hidden = !tile;
    byId("no-tile").hidden = !!tile;
    await this.refresh();
    return this.#pictures?.voxels.vertices;
  }

  /** Bakes the tile again, after the level or the settings changed. */
  async refresh(): Promise<void> {
    const turn = ++this.#refreshes, tile = this.tile;
    try {
      const level = tile && this.#host.level();
      const baked = level && await bakeTile(level, tile, { clock: () => performance.now() });
      if (turn !== this.#refreshes) return;
      this.#pictures = level && debugTile(level, tile);
      showReport(baked?.report);
    } catch (error) {
      if (turn !== this.#refreshes) return;
      this.#pictures = undefined;
      showReport(undefined);
      byId("verdict").textContent = error instanceof Error ? error.message : String(error);
    }
    this.#draw();
  }

  #draw(): void {
    const view = this.#views.value ?? "none", picture = view === "none" ? undefined : this.#pictures?.[view];
    const legend = (picture?.legend ?? []).map(({ color, label }) => legendItem(`rgb(${color})`, label));
    byId("legend").replaceChildren(...legend);
    this.#host.draw(picture);
  }
}

type Row = [name: string, value: string];

function showReport(report: BakeReport | undefined): void {
  const ticks = Object.entries(report?.ticks ?? {}).map(([stage, ms]): Row => [stage, `${ms.toFixed(1)} ms`]);
  showRows("report", report ? countsOf(report) : []);
  showRows("ticks", ticks);
  byId("verdict").textContent = report?.emptyReason
    ? `No ground after the ${report.stage} stage: ${describeEmptyReason(report.emptyReason)}.`
    : "";
}

/** Every count in a report that is not 0. */
function countsOf({ bytes, peakMemoryBytes, ...rest }: BakeReport): Row[] {
  const counts = Object.entries(rest).filter(([, count]) => typeof count === "number" && count !== 0);
  return [
    ...counts.map(([name, count]): Row => [name, count.toLocaleString("en")]),
    ["size", `${bytes.toLocaleString("en")} B`],
    ["peak memory", `${Math.round(peakMemoryBytes / 1000).toLocaleString("en")} kB`],
  ];
}

function showRows(id: string, rows: readonly Row[]): void {
  const inWords = (name: string): string => name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
  byId(id).replaceChildren(...rows.flatMap(([name, value]) => [element("dt", inWords(name)), element("dd", value)]));
}
