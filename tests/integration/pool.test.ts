/** The pool on the threads of other runtimes, bundled as a user would. */

import { assertEquals } from "@std/assert";
import { withPage } from "../support/browser.ts";
import { bundle } from "../support/bundle.ts";
import { runCommand } from "../support/command.ts";
import { tempFolder } from "../support/temp-folder.ts";

/** A worker that first runs `setup`. Its stage calls `stop` on tile (1, 0). */
const workerSource = (setup: string) =>
  `${PIPELINE}
  import { serveBakes } from "@navkiln/navkiln/workers";
  ${setup};
  serveBakes({ pipeline });`;

const PIPELINE = `
  import { createPipeline } from "@navkiln/navkiln/stages";
  let stop = () => {};
  const run = (field) => (field.x === 1 && field.z === 0 && stop(), field);
  const pipeline = createPipeline({ name: "mortal", version: 1, params: null, reachCells: 0, run });`;

/** Gives each tile's status on the pool, and whether its bytes are those of one thread. */
const MAIN = `${PIPELINE}
  import { bakeRegion, prepareLevel } from "@navkiln/navkiln";
  import { createPool } from "@navkiln/navkiln/workers";
  export async function compare() {
    const level = prepareLevel({ outlines: [{ ring: [[0, 0], [120, 0], [90, 30]] }] }, {}, { pipeline });
    const pool = createPool({ workers: 2, module: new URL("./worker.mjs", import.meta.url) }), runs = [[], []];
    for await (const event of bakeRegion(level)) runs[0].push(event);
    for await (const event of bakeRegion(level, { pool })) runs[1].push(event);
    await pool.close();
    return runs[1].map((event, i) => event.error?.stage ?? String(event.bytes) === String(runs[0][i].bytes));
  }`;

const EXPECTED = [true, "worker", true, true];

Deno.test("on Node's threads a pool gives the same bytes, and outlives its workers", async () => {
  using folder = tempFolder();
  Deno.writeTextFileSync(`${folder.path}/worker.mjs`, await bundle(workerSource("stop = () => process.exit(3)")));
  Deno.writeTextFileSync(`${folder.path}/main.mjs`, await bundle(MAIN));
  const script = `import { compare } from "./main.mjs"; console.log(JSON.stringify(await compare()));`;
  assertEquals(
    JSON.parse(await runCommand("node", ["--input-type=module", "-e", script], { cwd: folder.path })),
    EXPECTED,
  );
});

Deno.test("so it does on Chromium's Web Workers", async () => {
  // A worker that has closed itself still runs to the end of its task, so its last answer is held back.
  const stop = `
    const post = self.postMessage.bind(self);
    let isClosed = false;
    self.postMessage = (reply) => isClosed || post(reply);
    stop = () => (isClosed = true, self.close())`;
  const files: Record<string, string> = {
    "/main.mjs": await bundle(MAIN),
    "/worker.mjs": await bundle(workerSource(stop)),
  };
  await using server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, (request) => {
    const code = files[new URL(request.url).pathname];
    return new Response(code ?? "", { headers: { "content-type": code ? "text/javascript" : "text/html" } });
  });
  const found = await withPage(async (page) => {
    await page.goto(`http://127.0.0.1:${server.addr.port}/`);
    return page.evaluate(`import("/main.mjs").then(({ compare }) => compare())`);
  });
  assertEquals(found, EXPECTED);
});
