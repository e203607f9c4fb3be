import { BakeError } from "../base/error.ts";

/** A refusal with a file's name before its message. Any other error is given back as it is. */
export function inFile(name: string, error: unknown): unknown {
  if (!(error instanceof BakeError)) return error;
  return new BakeError(error.code, `${name}: ${error.message}`, { ...error.toJSON(), cause: error.cause });
}
