import { type BakeDef, type BakeOptions, defineBake, validateBake } from "@navkiln/navkiln";
import { byId, field } from "../dom.ts";
import { notify } from "./notices.ts";

const AGENT = ["radius", "height", "stepHeight", "maxSlopeDegrees"] as const;
const CELLS = ["cellSize", "cellHeight", "tileCells"] as const;

/** The form for the agent and the cells. */
export class SettingsPanel {
  /** The last settings that were sound. */
  def: BakeDef = defineBake();
  readonly #form = byId<HTMLFormElement>("settings");

  constructor(onChange: () => void) {
    this.#form.addEventListener("submit", (event) => event.preventDefault());
    this.#form.addEventListener("change", () => {
      const options = { ...this.#read(CELLS), agent: this.#read(AGENT) }, errors = validateBake(options);
      if (errors.length > 0) return notify("settings", ...errors);
      this.set(options);
      onChange();
    });
    this.set({});
  }

  /** Puts settings in the form, and says what they come to in cells. */
  set(options: BakeOptions): void {
    const def = this.def = defineBake(options), { agentRadius, agentHeight, agentStep } = def.cells;
    for (const name of AGENT) field(this.#form, name).valueAsNumber = def.agent[name];
    for (const name of CELLS) field(this.#form, name).valueAsNumber = def[name];
    byId("cells").textContent = `In cells: radius ${agentRadius}, height ${agentHeight}, step ${agentStep}. ` +
      `A tile is ${Number((def.tileCells * def.cellSize).toFixed(3))} m a side.`;
    notify("settings", ...def.warnings);
  }

  #read(names: readonly string[]): Record<string, number> {
    return Object.fromEntries(names.map((name) => [name, field(this.#form, name).valueAsNumber]));
  }
}
