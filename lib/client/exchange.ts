import { BakeError, messageOf } from "../base/error.ts";
import { readFrames } from "../wire/frames.ts";
import { FRAMES_TYPE, PACKED_TYPE } from "../wire/media.ts";
import { type Message, readError } from "../wire/messages.ts";

/** How a request reaches the server. */
export interface Transport {
  /** Headers for every request, such as `Authorization`. */
  headers?: HeadersInit;
  /** Stands in for the global `fetch`, say to send cookies to another origin. */
  fetch?: (url: string | URL, init: RequestInit & { body: Uint8Array<ArrayBuffer> }) => Promise<Response>;
}

/**
 * Sends one request and yields its messages, up to an end mark. A failure that asking again may mend becomes an end
 * mark with a `network` error; any other is thrown.
 */
export async function* exchange(
  url: string | URL,
  body: Uint8Array<ArrayBuffer>,
  { headers: given, fetch: send = fetch, signal }: Transport & { signal?: AbortSignal },
): AsyncGenerator<Message> {
  const headers = new Headers(given);
  headers.set("content-type", PACKED_TYPE);
  headers.set("accept", FRAMES_TYPE);
  let isFinal = false;
  try {
    const response = await send(url, { method: "POST", headers, body, signal }), { status } = response;
    if (response.ok) return yield* readFrames(response.body!);
    isFinal = status < 500 && status !== 408 && status !== 429;
    throw await response.json().then(({ error }) => readError(error))
      .catch(() => new BakeError("network", `The answer has status ${status}`));
  } catch (cause) {
    signal?.throwIfAborted();
    if (isFinal || (cause as BakeError)?.code === "version") throw cause;
    yield { end: true, remaining: [], error: new BakeError("network", messageOf(cause), { cause }) };
  }
}
