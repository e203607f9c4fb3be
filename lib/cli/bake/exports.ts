import { note } from "../terminal.ts";

/** A file that holds the whole navmesh in another format. */
export interface Export {
  readonly flag: string;
  readonly help: string;
  /** Whether it is of use when some tiles have failed. */
  readonly suitsFailure?: boolean;
  write(tiles: Uint8Array[], title: string): Promise<string | Uint8Array>;
}

/** Each writer is loaded only when its flag is given. */
export const EXPORTS: readonly Export[] = [{
  flag: "svg",
  help: "Draw the mesh from above",
  suitsFailure: true,
  write: async (tiles, title) => (await import("../../formats/write/svg.ts")).writeSvg(tiles, { title }),
}, {
  flag: "glb",
  help: "Write the mesh as GLB, coloured by area",
  write: async (tiles) => await (await import("../../formats/write/glb.ts")).writeGlb(tiles),
}, {
  flag: "obj",
  help: "Write the mesh as OBJ, grouped by area",
  write: async (tiles) => (await import("../../formats/write/obj.ts")).writeObj(tiles),
}, {
  flag: "detour",
  help: "Write a navmesh for Detour and recast-navigation",
  async write(tiles): Promise<Uint8Array> {
    const { toDetourNavMesh } = await import("../../detour/mod.ts");
    return toDetourNavMesh(tiles, { onUnsupported: (error) => note(`warning: ${error.message}`) });
  },
}];
