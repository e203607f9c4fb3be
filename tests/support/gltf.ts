// deno-lint-ignore-file no-explicit-any
/** Writes small glTF files field by field, so that tests can make what no exporter would. */

import { Buffer } from "node:buffer";

const COMPONENT_TYPES = new Map<unknown, number>([
  [Int8Array, 5120],
  [Uint8Array, 5121],
  [Int16Array, 5122],
  [Uint16Array, 5123],
  [Uint32Array, 5125],
  [Float32Array, 5126],
]);

type Typed = Int8Array | Uint8Array | Int16Array | Uint16Array | Uint32Array | Float32Array;

/** A unit square that faces up. */
export const SQUARE = { vertices: [0, 0, 0, 0, 0, 1, 1, 0, 1, 1, 0, 0], indices: [0, 1, 2, 0, 2, 3] };

export class GltfFile {
  json: any = {
    asset: { version: "2.0" },
    scenes: [{ nodes: [] }],
    nodes: [],
    meshes: [],
    accessors: [],
    bufferViews: [],
  };
  binary: Buffer = Buffer.alloc(0);

  view(data: Typed, more = {}): number {
    const bytes = new Uint8Array(data.buffer), byteOffset = this.binary.length;
    this.binary = Buffer.concat([this.binary, bytes, Buffer.alloc(-bytes.length & 3)]);
    return this.json.bufferViews.push({ buffer: 0, byteOffset, byteLength: bytes.length, ...more }) - 1;
  }

  accessor(data: Typed, type = "VEC3", more = {}): number {
    const count = data.length / (Number(type[3]) || 1), componentType = COMPONENT_TYPES.get(data.constructor);
    return this.json.accessors.push({ bufferView: this.view(data), componentType, count, type, ...more }) - 1;
  }

  primitive(
    { vertices, indices }: { vertices: ArrayLike<number>; indices?: ArrayLike<number> } = SQUARE,
    more = {},
  ): any {
    const POSITION = this.accessor(Float32Array.from(vertices));
    return {
      attributes: { POSITION },
      indices: indices && this.accessor(Uint32Array.from(indices), "SCALAR"),
      ...more,
    };
  }

  mesh(...primitives: any[]): number {
    return this.json.meshes.push({ primitives: primitives.length > 0 ? primitives : [this.primitive()] }) - 1;
  }

  /** Adds a node that is in no scene yet. */
  node(node: object): number {
    return this.json.nodes.push(node) - 1;
  }

  root(node: object): this {
    this.json.scenes[0].nodes.push(this.node(node));
    return this;
  }

  /** As JSON, with the buffer at a URI or else embedded. */
  gltf(uri = `data:application/octet-stream;base64,${this.binary.toString("base64")}`): Uint8Array {
    return Buffer.from(JSON.stringify({ buffers: [{ uri, byteLength: this.binary.length }], ...this.json }, null, 1));
  }

  glb(): Uint8Array {
    const json = Buffer.from(JSON.stringify({ buffers: [{ byteLength: this.binary.length }], ...this.json }));
    const text = Buffer.concat([json, Buffer.alloc(-json.length & 3, " ")]);
    const words = (...values: number[]) => new Uint8Array(Uint32Array.from(values).buffer);
    const header = words(0x46546c67, 2, 28 + text.length + this.binary.length, text.length, 0x4e4f534a);
    return Buffer.concat([header, text, words(this.binary.length, 0x004e4942), this.binary]);
  }
}

/** The same file, with its meshes compressed by the real encoder. */
export async function compress(glb: Uint8Array, method: "draco" | "meshopt"): Promise<Uint8Array> {
  const { WebIO } = await import("@gltf-transform/core");
  const { EXTMeshoptCompression, KHRDracoMeshCompression } = await import("@gltf-transform/extensions");
  const extension = method === "draco" ? KHRDracoMeshCompression : EXTMeshoptCompression;
  const io = new WebIO().registerExtensions([extension]), document = await io.readBinary(new Uint8Array(glb));
  if (method === "draco") {
    // @ts-ignore: the package has no types.
    io.registerDependencies({ "draco3d.encoder": await (await import("draco3dgltf")).default.createEncoderModule() });
    document.createExtension(KHRDracoMeshCompression).setRequired(true)
      .setEncoderOptions({ quantizationBits: { POSITION: 20 } });
  } else {
    const { MeshoptEncoder } = await import("meshoptimizer/encoder");
    await MeshoptEncoder.ready;
    io.registerDependencies({ "meshopt.encoder": MeshoptEncoder });
    document.createExtension(EXTMeshoptCompression).setRequired(true);
  }
  return await io.writeBinary(document);
}
