/** A real S3 server on loopback: the program named by `MINIO`, or else `minio` on PATH. */

import { AwsClient } from "aws4fetch";

export interface RunningMinio extends AsyncDisposable {
  /** Options for `s3Store`. The bucket exists and is empty. */
  options: { endpoint: string; bucket: string; accessKeyId: string; secretAccessKey: string };
  /** Signs requests as the server's owner. */
  client: AwsClient;
}

const START_MS = 60_000;

export async function startMinio(): Promise<RunningMinio> {
  const folder = await Deno.makeTempDir(), address = `127.0.0.1:${freePort()}`;
  const credentials = { accessKeyId: "navkiln-test-id", secretAccessKey: crypto.randomUUID() };
  const server = spawn(["server", `${folder}/data`, "--address", address, "--certs-dir", `${folder}/certs`], {
    MINIO_ROOT_USER: credentials.accessKeyId,
    MINIO_ROOT_PASSWORD: credentials.secretAccessKey,
    MINIO_UPDATE: "off",
    MINIO_BROWSER: "off",
    MINIO_CALLHOME_ENABLE: "off",
  });
  const stop = async (): Promise<void> => {
    await server[Symbol.asyncDispose]();
    await Deno.remove(folder, { recursive: true });
  };
  const options = { endpoint: `http://${address}`, bucket: "tiles", ...credentials };
  const client = new AwsClient({ ...credentials, service: "s3", region: "us-east-1", retries: 0 });
  for (const deadline = Date.now() + START_MS; Date.now() < deadline;) {
    const response = await client.fetch(`${options.endpoint}/tiles`, { method: "PUT" }).catch(() => undefined);
    await response?.body?.cancel();
    if (response?.ok) return { options, client, [Symbol.asyncDispose]: stop };
    await new Promise((resolve) => setTimeout(resolve, 200));
  }
  await stop();
  throw new Error(`MinIO made no bucket in ${START_MS} ms`);
}

function spawn(args: string[], env: Record<string, string>): Deno.ChildProcess {
  try {
    return new Deno.Command(Deno.env.get("MINIO") ?? "minio", { args, env, stdout: "null", stderr: "null" }).spawn();
  } catch (cause) {
    throw new Error("This test needs MinIO: put `minio` on PATH, or its path in MINIO", { cause });
  }
}

function freePort(): number {
  using listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  return listener.addr.port;
}
