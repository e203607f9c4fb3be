import { parseArgs } from "node:util";
import type { Vec3 } from "../base/types.ts";
import { table } from "./terminal.ts";

/** A wrong call, as opposed to refused input. */
export class UsageError extends Error {}

/** A flag's name, what its value is called (empty for a switch), and its line of help. */
export type Flag = readonly [name: string, value: string, help: string];

/** One of the commands. */
export interface Command {
  readonly usage: string;
  readonly summary: string;
  /** Its flags, under the headings of its help. */
  readonly flags: Readonly<Record<string, readonly Flag[]>>;
  /** Gives the exit status. */
  run(call: Call): Promise<number>;
}

const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** What a command was given. Where a flag that takes one value is repeated, the last counts. */
export class Call {
  constructor(readonly operands: readonly string[], readonly values: ReadonlyMap<string, readonly string[]>) {}

  has(flag: string): boolean {
    return this.values.has(flag);
  }

  all(flag: string): readonly string[] {
    return this.values.get(flag) ?? [];
  }

  text(flag: string): string | undefined {
    return this.all(flag).at(-1);
  }

  choice<Choice extends string>(flag: string, choices: readonly Choice[]): Choice | undefined {
    const text = this.text(flag), choice = choices.find((each) => each === text?.toLowerCase());
    if (text === undefined || choice) return choice;
    throw badValue(flag, text, choices.join(" or "));
  }

  number(flag: string): number | undefined {
    return this.numbers(flag, [1], "a number such as 0.5")?.[0];
  }

  integer(flag: string, least: number, most: number): number | undefined {
    const wanted = `a whole number from ${least} to ${most}`, value = this.numbers(flag, [1], wanted)?.[0];
    if (value === undefined || Number.isInteger(value) && value >= least && value <= most) return value;
    throw badValue(flag, this.text(flag)!, wanted);
  }

  point(flag: string): Vec3 | undefined {
    return this.numbers(flag, [3], "three numbers, as in 1.5,0,-2") as Vec3 | undefined;
  }

  /** Numbers with commas between, as many as one of `counts`. */
  numbers(flag: string, counts: readonly number[], wanted: string): number[] | undefined {
    const text = this.text(flag), numbers = text?.split(",").map(toNumber);
    if (!numbers || counts.includes(numbers.length) && numbers.every(Number.isFinite)) return numbers;
    throw badValue(flag, text!, wanted);
  }

  /** Every NAME=NUMBER that a flag was given. */
  pairs(flag: string, wanted: string, accepts: (name: string, value: number) => boolean): [string, number][] {
    return this.all(flag).map((text) => {
      const at = text.lastIndexOf("="), name = text.slice(0, at), value = toNumber(text.slice(at + 1));
      if (at > 0 && Number.isFinite(value) && accepts(name, value)) return [name, value];
      throw badValue(flag, text, wanted);
    });
  }

  /** The only operand. */
  operand(what: string): string {
    if (this.operands.length === 1) return this.operands[0];
    throw new UsageError(`Give one ${what}${this.operands.length > 1 ? `, not ${this.operands.length}` : ""}`);
  }
}

function toNumber(text: string): number {
  return DECIMAL.test(text.trim()) ? Number(text) : NaN;
}

/** The refusal of a flag's value. */
export function badValue(flag: string, text: string, wanted: string): UsageError {
  return new UsageError(`--${flag} must be ${wanted}, not "${text}"`);
}

/**
 * Splits a command's arguments. The parser's strict mode would refuse a value such as -1,0,2, so the checks are here.
 */
export function parseCall(command: Command, args: readonly string[]): Call {
  const flags = new Map<string, string>([
    ["help", ""],
    ...Object.values(command.flags).flat().map(([a, b]) => [a, b] as const),
  ]);
  const types = [...flags].map(([name, value]) => [name, { type: value ? "string" : "boolean" }] as const);
  const options = { ...Object.fromEntries(types), help: { type: "boolean", short: "h" } } as const;
  // Task runners pass on the "--" that people type before a task's arguments.
  const words = args.slice(args[0] === "--" ? 1 : 0);
  const { tokens, positionals } = parseArgs({ args: words, options, strict: false, tokens: true });
  const values = new Map<string, string[]>();
  for (const token of tokens) {
    if (token.kind !== "option") continue;
    const { name, rawName, value, inlineValue } = token, wanted = flags.get(name);
    if (wanted === undefined) {
      throw new UsageError(
        `There is no option ${rawName}${suggestion(rawName, [...flags.keys()].map((f) => `--${f}`))}`,
      );
    }
    if (wanted && (!value || !inlineValue && value.startsWith("--"))) {
      throw new UsageError(`${rawName} needs ${wanted}`);
    }
    if (!wanted && value !== undefined) throw new UsageError(`${rawName} takes no value`);
    values.set(name, [...values.get(name) ?? [], value ?? ""]);
  }
  return new Call(positionals, values);
}

/** Names the known word that a mistyped one is part of, or that is part of it, dashes and case aside. */
export function suggestion(word: string, known: readonly string[]): string {
  const bare = (text: string): string => text.toLowerCase().replace(/[-_.]/g, "");
  const near = known.find((each) => bare(each) === bare(word)) ??
    known.find((each) => bare(word).length > 2 && (bare(each).includes(bare(word)) || bare(word).includes(bare(each))));
  return near ? `; did you mean ${near}?` : "";
}

/** The lines of a command's help. */
export function describeCommand({ usage, summary, flags }: Command): string[] {
  const lines = table(Object.values(flags).flat().map(([name, value, help]) => [`--${name} ${value}`, help]));
  const sections = Object.entries(flags).flatMap(([title, list]) => ["", `${title}:`, ...lines.splice(0, list.length)]);
  return [`Usage: navkiln ${usage}`, "", summary, ...sections];
}
