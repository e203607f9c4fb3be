import {
  applyEvent,
  type BakeDef,
  createNavMesh,
  fetchTiles,
  type LevelInput,
  type NavMesh,
  type TileCoord,
  type TileEvent,
  tilesOf,
} from "@navkiln/navkiln/client";

/** Hears how a bake goes. A bake that a newer one replaces is not heard from again. */
export interface BakeListener {
  started(): void;
  tile(event: TileEvent): void;
  /** `error` is what ended the stream early, if anything did. */
  ended(error?: unknown): void;
}

/** The page's navmesh, kept in step with a level by the server. This is all that a game would need of the viewer. */
export class Session {
  navMesh: NavMesh = createNavMesh();
  #running: AbortController | undefined;
  readonly #listener: BakeListener;

  constructor(listener: BakeListener) {
    this.#listener = listener;
  }

  get isBaking(): boolean {
    return this.#running !== undefined;
  }

  /** Streams the level's tiles in. The server is told which are held, and sends only those that differ. */
  async bake(level: LevelInput, def: BakeDef): Promise<void> {
    this.#running?.abort();
    const { signal } = this.#running = new AbortController();
    let error: unknown;
    this.#listener.started();
    try {
      for await (const event of fetchTiles("bake", level, { def, have: tilesOf(this.navMesh), signal })) {
        this.navMesh = applyEvent(this.navMesh, event);
        this.#listener.tile(event);
      }
    } catch (thrown) {
      error = thrown;
    }
    if (signal.aborted) return;
    this.#running = undefined;
    this.#listener.ended(error);
  }

  /** Stops any bake and drops every tile, as is needed before the grid changes. */
  forget(): void {
    this.#running?.abort();
    this.#running = undefined;
    this.navMesh = createNavMesh();
  }
}

/** A tile's place as text, for keys and for people. */
export function tileName({ x, z }: TileCoord): string {
  return `${x}, ${z}`;
}
