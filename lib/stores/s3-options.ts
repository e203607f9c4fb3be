import { BakeError } from "../base/error.ts";

/** Where an S3 bucket is, and who may use it. */
export interface S3StoreOptions {
  /** The service's URL, such as `https://s3.eu-west-1.amazonaws.com` or `http://127.0.0.1:9000`. */
  endpoint: string | URL;
  /** The bucket, which goes in the path. Leave it out where the endpoint names the bucket already. */
  bucket?: string;
  /** The region that requests are signed for. Default `us-east-1`. */
  region?: string;
  /** The access key's id. */
  accessKeyId: string;
  /** The access key's secret. */
  secretAccessKey: string;
  /** The token that comes with temporary credentials. */
  sessionToken?: string;
  /** Goes before every key, as `tiles/` does. Default none. */
  prefix?: string;
  /** How often a request is sent again after a network error, a 429 or a 5xx; 0 to 10. Default 2. */
  retries?: number;
  /** How long one request may take, its body included, in milliseconds. Default 30,000. */
  timeoutMs?: number;
  /** Sends the requests, in place of the global `fetch`. */
  fetch?: (url: string, init: RequestInit) => Promise<Response>;
}

type Rule = [test: (value: unknown) => boolean, wants: string, required?: boolean];

function text(pattern: RegExp): Rule[0] {
  return (value) => typeof value === "string" && pattern.test(value);
}

function wholeNumber(least: number, most: number): Rule {
  const test = (value: unknown): boolean => Number.isInteger(value) && Number(value) >= least && Number(value) <= most;
  return [test, `a whole number from ${least} to ${most}`];
}

function isEndpoint(value: unknown): boolean {
  try {
    const { protocol, username, password, search, hash } = new URL(value as string);
    return /^https?:$/.test(protocol) && username + password + search + hash === "";
  } catch {
    return false;
  }
}

/**
 * Checks the options. A refusal never shows a value, which may be a secret in the wrong place. Other members are
 * ignored, so that a provider's credentials can be spread in with their expiry.
 */
export function checkS3Options(options: S3StoreOptions): void {
  const rules: Record<string, Rule> = {
    endpoint: [isEndpoint, "an http or https URL with no user, password, query or fragment", true],
    bucket: [text(/^\w[\w.-]*$/), 'a name of letters, digits, ".", "_" and "-"'],
    region: [text(/^[\w-]+$/), 'a name such as "us-east-1"'],
    accessKeyId: [text(/^[!-~]+$/), "ASCII text with no spaces", true],
    secretAccessKey: [text(/^.+$/), "one line of text", true],
    sessionToken: [text(/^[!-~]+$/), "ASCII text with no spaces"],
    prefix: [text(/^(?:[\w-][\w.-]*\/)*[\w.-]*$/), 'letters, digits, "_", "-", and "/" or "." after one of those'],
    retries: wholeNumber(0, 10),
    timeoutMs: wholeNumber(1, 2_147_483_647),
    fetch: [(value) => typeof value === "function", "a function"],
  };
  const given: Record<string, unknown> = { ...options };
  for (const [name, [test, wants, required]] of Object.entries(rules)) {
    if ((!required && given[name] === undefined) || test(given[name])) continue;
    throw new BakeError("invalid", `The S3 store's option ${name} must be ${wants}`, { setting: name });
  }
}
