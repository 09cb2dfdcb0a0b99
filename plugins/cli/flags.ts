/** The flags that several commands share. */
import { type Command, InvalidArgumentError } from "commander";
import { defaultLimits, grouped } from "../../core/mod.ts";

/** The values of the shared flags. */
export interface Flags {
  readonly output?: string;
  readonly json?: boolean;
  readonly format?: string;
  readonly config?: string;
  readonly set?: string[];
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
  throw new InvalidArgumentError("It must be a whole number, such as 1000 or 1e6.");
}

export function positive(text: string): number {
  if (count(text) > 0) return count(text);
  throw new InvalidArgumentError("It must be at least 1.");
}

export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** For a flag that takes several names, repeated or parted by commas or spaces. */
export function names(value: string, earlier: string[] = []): string[] {
  return [...earlier, ...value.split(/[\s,]+/).filter(Boolean)];
}

export function addSharedFlags(command: Command): void {
  const { steps, blocks, nesting, file, memory } = defaultLimits;
  command
    .optionsGroup("Input and output:")
    .option("-o, --output <file>", "write the result to a file, whole or not at all")
    .option("--json", "print the result as one JSON object")
    .option("--format <ext>", "read programs in this format, whatever their extension")
    .option("--config <file>", "read the six slots, programs and plugins from a JSON file")
    .option(
      "--set <key=value>",
      "set KEY or KEY.OPTION; repeat it, and list values by commas",
      repeated,
    )
    .optionsGroup("Limits (exit status 3):")
    .option("--max-steps <n>", `steps of a run or specialization (${grouped(steps)})`, count)
    .option("--max-blocks <n>", `blocks of a residual (${grouped(blocks)})`, count)
    .option("--max-nesting <n>", `depth of expressions and values (${grouped(nesting)})`, count)
    .option("--max-file <mb>", `size of a file (${file} MB)`, count)
    .option("--max-memory <mb>", `memory in use (${grouped(memory)} MB)`, count);
}
