// Serves the viewer on loopback: deno task demo [port]

import { createViewerHandler } from "./handler.ts";

const [port = "8080"] = Deno.args;

Deno.serve({
  hostname: "127.0.0.1",
  port: Number(port),
  onListen: ({ hostname, port }) => console.log(`The viewer is at http://${hostname}:${port}/`),
}, await createViewerHandler());
