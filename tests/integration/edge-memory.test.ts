import { assert, assertEquals } from "@std/assert";
import { post } from "../support/http.ts";
import { memoryOf, startProbe } from "../support/probe-server.ts";
import { WORST_BODIES } from "../support/worst-bodies.ts";

const ISOLATE_BYTES = 128_000_000;

/** Reads the first events of an answer. Each body has its heaviest tiles among them. */
async function readSome(response: Response): Promise<string> {
  let text = "";
  for await (const chunk of response.body!.pipeThrough(new TextDecoderStream())) {
    if ((text += chunk).split("\n").length > 8) break;
  }
  return text;
}

// Each body meets a new process. The figure is how far its peak resident size rose, compiled code included.
for (const [name, build] of Object.entries(WORST_BODIES)) {
  Deno.test(`inside 128 MB: ${name}`, { ignore: Deno.build.os !== "linux" }, async () => {
    await using server = await startProbe();
    const { body, headers, status } = build(), idle = await memoryOf(server);
    const response = await fetch(post(body, headers, new URL("/bake?collect", server.url).href));
    const text = await readSome(response);
    const grown = (await memoryOf(server)).peak - idle.resident;
    console.log(
      `${(body.length / 1e6).toFixed(1)} MB sent, ${(grown / 1e6).toFixed(0)} MB at the peak: ${[
        ...new Set(text.match(/(?<="(status|code|setting)":")[^"]*/g)),
      ]}`,
    );
    assertEquals(response.status, status, text.slice(0, 300));
    assert(grown < ISOLATE_BYTES, `${grown} bytes`);
  });
}
