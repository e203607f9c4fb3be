import { type Call, type Command, UsageError } from "../arguments.ts";
import { defFlags, settingsOf } from "../def-flags.ts";
import { locator } from "../disk.ts";
import { EXPORTS } from "./exports.ts";
import { HEIGHTMAP_FLAGS, INPUT_FLAGS } from "./input.ts";
import { Session } from "./session.ts";
import { watch } from "./watch.ts";

/** `navkiln bake`. */
export const bake: Command = {
  usage: "bake <level>... [options]",
  summary: "Bakes OBJ, glTF, GLB, heightmap and JSON files, as one level, into navmesh tiles.",
  flags: {
    Output: [
      ["out", "DIR", "Write the tiles and manifest.json, ready for a static host"],
      ...EXPORTS.map(({ flag, help }) => [flag, "FILE", help] as const),
      ["json", "", "Print one event a line, without the tiles' bytes"],
    ],
    Work: [
      ["store", "DIR", "Keep tiles here, and reuse those whose input has not changed"],
      ["watch", "", "Bake what changed each time a file is saved"],
      ["workers", "N", "Threads to bake on (by the level's size)"],
    ],
    Input: INPUT_FLAGS,
    Heightmaps: HEIGHTMAP_FLAGS,
    "Settings, in meters": defFlags(),
  },
  async run(call: Call): Promise<number> {
    if (call.operands.length === 0) throw new UsageError("Give a level file to bake");
    // A mistyped flag is refused now, before any watching begins.
    settingsOf(call);
    const session = new Session(call, locator(call));
    try {
      return call.has("watch") ? await watch(session) : await session.bake();
    } finally {
      await session.close();
    }
  },
};
