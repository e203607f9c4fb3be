import type { LevelFileOptions } from "@navkiln/navkiln/formats";
import { byId, Choices, field } from "../dom.ts";
import { contentOf, readFiles } from "../files.ts";
import { SAMPLES, type Scenario } from "../samples.ts";
import { notify } from "./notices.ts";

type SampleName = keyof typeof SAMPLES;

/** Where levels come from: the samples' buttons, the file picker, and files dropped anywhere on the page. */
export class SourcesPanel {
  readonly #samples: Choices<SampleName>;
  readonly #reading = byId<HTMLFormElement>("reading");
  readonly #onOpen: (scenario: Scenario) => void;
  /** The user's files, kept to be read again with other options. */
  #files: File[] = [];
  /** Counts loads, so that a slow one cannot replace a later one. */
  #loads = 0;

  constructor(onOpen: (scenario: Scenario) => void) {
    this.#onOpen = onOpen;
    const labels = Object.fromEntries(Object.keys(SAMPLES).map((name) => [name, name])) as Record<SampleName, string>;
    this.#samples = new Choices("samples", labels, (name) => this.openSample(name));
    const picker = byId<HTMLInputElement>("files");
    picker.addEventListener("change", () => {
      this.#openFiles([...picker.files ?? []]);
      picker.value = "";
    });
    document.addEventListener("dragover", (event) => event.preventDefault());
    document.addEventListener("drop", (event) => {
      event.preventDefault();
      this.#openFiles([...event.dataTransfer?.files ?? []]);
    });
    this.#reading.addEventListener("change", () => this.#openFiles(this.#files));
  }

  openSample(name: SampleName): void {
    this.#samples.value = name;
    this.#files = [];
    this.#load(SAMPLES[name]);
  }

  #openFiles(files: File[]): void {
    if (files.length === 0) return;
    this.#samples.value = undefined;
    this.#files = files;
    this.#load(async () => ({
      name: files.map(({ name }) => name).join(", "),
      input: await readFiles(await Promise.all(files.map(contentOf)), this.#readOptions()),
    }));
  }

  async #load(load: () => Scenario | Promise<Scenario>): Promise<void> {
    const turn = ++this.#loads;
    try {
      const scenario = await load();
      if (turn === this.#loads) this.#onOpen(scenario);
    } catch (error) {
      if (turn === this.#loads) notify("level", error);
    }
  }

  #readOptions(): LevelFileOptions {
    const number = (name: string): number => field(this.#reading, name).valueAsNumber;
    return {
      up: field(this.#reading, "zUp").checked ? "z" : "y",
      scale: number("scale"),
      heightmap: { size: number("side"), heightRange: [0, number("top")] },
    };
  }
}
