import { BakeError, messageOf } from "../../base/error.ts";
import { tooLarge } from "../options.ts";
import { quote } from "../text.ts";
import { type Container, decodeUri } from "./container.ts";
import type { GltfOptions, Lazy } from "./options.ts";
import { damaged, itemAt } from "./schema.ts";

/** What one triangle may cost in decoded bytes: three vertices with all their attributes interleaved. */
const BYTES_PER_TRIANGLE = 192;

/** A decoder from the options, loaded if need be. */
export async function loadDecoder<Decoder>(given: Lazy<Decoder> | undefined, setting: string): Promise<Decoder> {
  if (given !== undefined) return typeof given === "function" ? await (given as () => Decoder)() : given;
  const message = `The file is compressed with ${setting}; pass its decoder as the option "${setting}"`;
  throw new BakeError("unsupported", message, { setting });
}

/** Loads each buffer view that is asked for, once. Buffers that hold only textures or animations are never read. */
export class Buffers {
  readonly #buffers = new Map<number, Uint8Array>();
  readonly #views = new Map<number, Uint8Array>();
  #decodedBytes = 0;

  constructor(readonly container: Container, readonly options: GltfOptions, readonly limit: number) {}

  /** The bytes of a buffer view, decompressed. */
  async view(index: number): Promise<Uint8Array> {
    if (!this.#views.has(index)) this.#views.set(index, await this.#loadView(index));
    return this.#views.get(index)!;
  }

  async #loadView(index: number): Promise<Uint8Array> {
    const { json } = this.container, view = itemAt(json.bufferViews, index, "buffer view");
    const packed = view.extensions?.EXT_meshopt_compression ?? view.extensions?.KHR_meshopt_compression;
    const hasFallback = json.buffers[view.buffer]?.uri !== undefined;
    if (!packed || hasFallback && !this.options.meshopt) return await this.#range(view, index);
    const size = packed.count * packed.byteStride;
    if ((this.#decodedBytes += size) > this.limit * BYTES_PER_TRIANGLE) {
      throw tooLarge(`The compressed buffers claim ${this.#decodedBytes} bytes`, this.limit);
    }
    const source = await this.#range(packed, index);
    // No meshopt stream is denser than this, which keeps a small file from claiming a great deal.
    if (size > source.length * 1024) throw damaged(`buffer view ${index} claims ${size} bytes from ${source.length}`);
    const decoder = await loadDecoder(this.options.meshopt, "meshopt"), target = new Uint8Array(size);
    await decoder.ready;
    try {
      decoder.decodeGltfBuffer(target, packed.count, packed.byteStride, source, packed.mode, packed.filter);
    } catch (error) {
      throw damaged(`meshopt cannot decode buffer view ${index}`, error);
    }
    return target;
  }

  async #range(range: { buffer: number; byteOffset: number; byteLength: number }, view: number): Promise<Uint8Array> {
    if (!this.#buffers.has(range.buffer)) this.#buffers.set(range.buffer, await this.#loadBuffer(range.buffer));
    const bytes = this.#buffers.get(range.buffer)!, end = range.byteOffset + range.byteLength;
    if (end > bytes.length) throw damaged(`buffer view ${view} ends at byte ${end} of a buffer of ${bytes.length}`);
    return bytes.subarray(range.byteOffset, end);
  }

  async #loadBuffer(index: number): Promise<Uint8Array> {
    const { uri, byteLength } = itemAt(this.container.json.buffers, index, "buffer");
    const isEmbedded = uri === undefined || /^data:/i.test(uri), name = isEmbedded ? index : quote(uri);
    const chunk = index === 0 ? this.container.binary : undefined;
    const bytes = uri === undefined ? chunk : isEmbedded ? decodeDataUri(uri, index) : await this.#loadExternal(uri);
    if (!bytes) {
      const advice = isEmbedded ? "the file has no bytes for it" : "supply it beside the file, or export as GLB";
      throw new BakeError("invalid", `The buffer ${name} is missing; ${advice}`);
    }
    if (bytes.length >= byteLength) return bytes;
    throw new BakeError("format", `The buffer ${name} is cut off: it has ${bytes.length} bytes of ${byteLength}`);
  }

  async #loadExternal(uri: string): Promise<Uint8Array | undefined> {
    const path = decodeUri(uri);
    if (/^([a-z][a-z\d+.-]*:|\/)/i.test(path)) {
      const message = `The buffer ${quote(uri)} is not a relative path, and nothing is fetched; put it beside the file`;
      throw new BakeError("unsupported", message);
    }
    try {
      return await this.options.readBuffer?.(path);
    } catch (cause) {
      throw new BakeError("invalid", `The buffer ${quote(uri)} cannot be read: ${messageOf(cause)}`, { cause });
    }
  }
}

function decodeDataUri(uri: string, index: number): Uint8Array {
  let text: string;
  try {
    text = atob(decodeUri(uri.slice(uri.indexOf(";base64,") + ";base64,".length)));
  } catch (error) {
    throw damaged(`the data URI of buffer ${index} is not base64`, error);
  }
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}
