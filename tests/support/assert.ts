/** The few functions of `@std/assert` that the tests use, with its signatures, over `node:assert`. */

import * as node from "node:assert";

type ErrorClass<E extends Error> = abstract new (...args: never[]) => E;

export function assert(expression: unknown, message = "Expected a truthy value"): asserts expression {
  node.ok(expression, message);
}

export function assertEquals<T>(actual: T, expected: T, message?: string): void {
  node.deepStrictEqual(actual, expected, ...(message === undefined ? [] : [message]));
}

export function assertNotEquals<T>(actual: T, expected: T, message?: string): void {
  node.notDeepStrictEqual(actual, expected, ...(message === undefined ? [] : [message]));
}

export function assertStrictEquals<T>(actual: unknown, expected: T, message = "Expected the same value"): void {
  node.ok(Object.is(actual, expected), message);
}

export function assertAlmostEquals(actual: number, expected: number, tolerance = 1e-7, message = ""): void {
  const close = Object.is(actual, expected) || Math.abs(actual - expected) <= tolerance;
  node.ok(close, `Expected ${actual} to be within ${tolerance} of ${expected}. ${message}`);
}

export function assertMatch(actual: string, expected: RegExp, message = ""): void {
  node.ok(expected.test(actual), `Expected "${actual}" to match ${expected}. ${message}`);
}

export function assertStringIncludes(actual: string, expected: string, message = ""): void {
  node.ok(actual.includes(expected), `Expected "${actual}" to include "${expected}". ${message}`);
}

export function assertThrows<E extends Error = Error>(run: () => unknown, type?: ErrorClass<E>, includes?: string): E {
  try {
    run();
  } catch (error) {
    return checkError(error, type, includes);
  }
  throw new Error("Expected the function to throw");
}

export function assertRejects<E extends Error = Error>(
  run: () => PromiseLike<unknown>,
  type?: ErrorClass<E>,
  includes?: string,
): Promise<E> {
  return Promise.resolve(run()).then(
    () => Promise.reject(new Error("Expected the promise to reject")),
    (error) => checkError(error, type, includes),
  );
}

function checkError<E extends Error>(error: unknown, type?: ErrorClass<E>, includes?: string): E {
  if (type && !(error instanceof type)) throw new Error(`Expected a ${type.name}, got ${error}`, { cause: error });
  if (includes !== undefined) assertStringIncludes((error as Error).message, includes);
  return error as E;
}
