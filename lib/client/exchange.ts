import { BakeError, messageOf } from "../base/error.ts";
import { readFrames } from "../wire/frames.ts";
import { bareType, FRAMES_TYPE, PACKED_TYPE } from "../wire/media.ts";
import { type Message, readError } from "../wire/messages.ts";

/** How a request reaches the server. */
export interface Transport {
  /** Headers for every request, such as `Authorization`. */
  headers?: HeadersInit;
  /** Stands in for the global `fetch`, say to send cookies to another origin. */
  fetch?: (url: string | URL, init: RequestInit) => Promise<Response>;
  /** Whether to gzip the request. It pays on a slow uplink. Default false. */
  gzip?: boolean;
}

/** How an exchange fell short. Asking again may mend anything but a `final` failure. */
export interface Failure {
  failure: unknown;
  final: boolean;
}

/** Sends one request and yields its messages. The last is an end mark or a failure. */
export async function* exchange(
  url: string | URL,
  packed: Uint8Array<ArrayBuffer>,
  { headers: given, fetch: send = fetch, gzip, signal }: Transport & { signal?: AbortSignal },
): AsyncGenerator<Message | Failure> {
  const headers = new Headers(given), body = gzip ? await compress(packed) : packed;
  headers.set("content-type", PACKED_TYPE);
  headers.set("accept", FRAMES_TYPE);
  if (gzip) headers.set("content-encoding", "gzip");
  try {
    const response = await send(url, { method: "POST", headers, body, signal });
    const streams = response.ok && bareType(response.headers.get("content-type")) === FRAMES_TYPE;
    if (streams && response.body) yield* readFrames(response.body);
    else yield await refusalOf(response);
  } catch (failure) {
    yield { failure, final: failure instanceof BakeError && failure.code === "version" };
  }
}

function compress(bytes: Uint8Array<ArrayBuffer>): Promise<ArrayBuffer> {
  return new Response(new Response(bytes).body!.pipeThrough(new CompressionStream("gzip"))).arrayBuffer();
}

/** The handler's own refusal where the answer holds one. A proxy's or a platform's page counts as `network`. */
async function refusalOf(response: Response): Promise<Failure> {
  const { status } = response, final = status < 500 && status !== 408 && status !== 429;
  try {
    return { failure: readError((await response.json()).error), final };
  } catch (cause) {
    const message = `The server answered ${status} with neither tiles nor a refusal: ${messageOf(cause)}`;
    return { failure: new BakeError("network", message, { cause }), final };
  }
}
