/** Flags: how they are declared and read, and those that all commands share. */
import { parseArgs } from "node:util";
import { defaultLimits, grouped, VolteError } from "../../kit/mod.ts";

export interface Flag {
  /** What its value is called in the help. A flag without one is a switch. */
  readonly value?: string;
  readonly short?: string;
  readonly help: string;
  /** Reads its value, given what earlier uses gave. It throws a sentence at a bad one. */
  read?(text: string, earlier: never): unknown;
}

/** A flag for each field of `F`. The field `maxSteps` is the flag `--max-steps`. */
export type FlagsFor<F> = { readonly [K in keyof F]-?: Flag };

/** The values of the shared flags. */
export interface Flags {
  readonly output?: string;
  readonly json?: boolean;
  /** Not shared: only commands with several formats have it. */
  readonly to?: string;
  readonly format?: string;
  readonly start?: string;
  readonly procedure?: string;
  readonly bits?: number;
  readonly prime?: number;
  readonly config?: string;
  readonly set?: string[];
  readonly help?: boolean;
  readonly maxSteps?: number;
  readonly maxBlocks?: number;
  readonly maxNesting?: number;
  readonly maxFile?: number;
  readonly maxMemory?: number;
}

/** Reads 1000, 1,000, 1_000, 1e3 or 10^3. */
export function count(text: string): number {
  const digits = text.replace(/[,_](?=\d{3})/g, "").replace(/^10\^/, "1e");
  if (/^\d+(\.\d+)?(e\d+)?$/i.test(digits) && Number.isSafeInteger(Number(digits))) {
    return Number(digits);
  }
  throw "It must be a whole number below 2^53, such as 1000 or 1e6.";
}

export function positive(text: string): number {
  if (count(text) > 0) return count(text);
  throw "It must be at least 1.";
}

export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** For a flag that takes several names, repeated or parted by commas or spaces. */
export function names(value: string, earlier: string[] = []): string[] {
  return [...earlier, ...value.split(/[\s,]+/).filter(Boolean)];
}

/** The flag of a command that can print these formats. */
export function formatFlag(formats: string, otherwise: string): Flag {
  return { value: "FORMAT", help: `${formats} (default: by the output's name, or ${otherwise})` };
}

/** The flag that says how many samples or programs are run. */
export function checkFlag(help: string): Flag {
  return { value: "N", help, read: (text) => text === "all" ? text : count(text) };
}

function limit(value: string, what: string, initial: number): Flag {
  return { value, help: `limit ${what} (${grouped(initial)})`, read: count };
}

export const SHARED: FlagsFor<Omit<Flags, "to">> = {
  output: { value: "FILE", short: "o", help: "write the result to a file, whole or not at all" },
  json: { help: "print the result as one JSON object" },
  format: { value: "EXT", help: "read programs in this format, whatever their extension" },
  start: { value: "STATE", help: "start an ordinary machine in this state" },
  procedure: { value: "NAME", help: "start a Janus program in this procedure (main)" },
  bits: { value: "N", help: "let Janus's int wrap at so many bits", read: positive },
  prime: { value: "P", help: "let Janus's int be the field of this prime", read: positive },
  config: { value: "FILE", help: "read the six slots, programs and plugins from a JSON file" },
  set: {
    value: "KEY=VALUE",
    help: "set KEY or KEY.OPTION; a list of values makes a matrix",
    read: repeated,
  },
  maxSteps: limit("N", "the steps of a run or specialization", defaultLimits.steps),
  maxBlocks: limit("N", "the blocks of a residual", defaultLimits.blocks),
  maxNesting: limit("N", "the depth of expressions and values", defaultLimits.nesting),
  maxFile: limit("MB", "the size of a file", defaultLimits.file),
  maxMemory: limit("MB", "the memory in use", defaultLimits.memory),
  help: { short: "h", help: "print this help" },
};

export function flagName(field: string): string {
  return field.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

export function usageError(
  command: string,
  message: string,
  hint = `See volte ${command} --help.`,
): VolteError {
  return new VolteError({ message, hint });
}

/** A command line's operands, and its flags' values by field. */
export function readArguments(
  command: string,
  args: readonly string[],
  flags: Readonly<Record<string, Flag>>,
): { operands: string[]; values: Flags } {
  const fields = new Map(Object.keys(flags).map((field) => [flagName(field), field]));
  const options = Object.fromEntries([...fields].map(([name, field]) => {
    const { value, short } = flags[field];
    return [name, { type: value ? "string" as const : "boolean" as const, ...short && { short } }];
  }));
  const { tokens, positionals } = parseArgs({
    args: [...args],
    options,
    strict: false,
    tokens: true,
  });
  const values: Record<string, unknown> = {};
  for (const token of tokens) {
    if (token.kind !== "option") continue;
    const field = fields.get(token.name), { rawName, value: text } = token;
    if (!field) {
      throw usageError(
        command,
        `${command} has no flag ${rawName}`,
        `Choose from ${[...fields.keys()].map((name) => `--${name}`).join(", ")}.`,
      );
    }
    const { value, read = String } = flags[field];
    if (!value && text !== undefined) throw usageError(command, `${rawName} takes no value`);
    if (value && (text === undefined || (!token.inlineValue && /^--[a-z]/.test(text)))) {
      throw usageError(command, `${rawName} lacks its ${value}`);
    }
    try {
      values[field] = text === undefined || read(text, values[field] as never);
    } catch (hint) {
      throw usageError(command, `${rawName} cannot be ${JSON.stringify(text)}`, `${hint}`);
    }
  }
  return { operands: positionals, values };
}
