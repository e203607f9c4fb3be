import type { LevelInput } from "@navkiln/navkiln";
import { type LevelFile, type LevelFileOptions, readLevelFiles } from "@navkiln/navkiln/formats";

/** Reads files of any format as one level. The decoders of compressed glTF load only when a file needs them. */
export function readFiles(files: readonly LevelFile[], options: LevelFileOptions): Promise<LevelInput> {
  return readLevelFiles(files, {
    ...options,
    draco: async () => {
      const { default: createDecoder } = await import("draco3dgltf/draco_decoder_gltf_nodejs.js");
      return await createDecoder({ locateFile: () => "draco.wasm" });
    },
    meshopt: async () => (await import("meshoptimizer/decoder")).MeshoptDecoder,
  });
}

/** The name and bytes of a file that was dropped or picked. */
export async function contentOf(file: File): Promise<LevelFile> {
  return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
}
