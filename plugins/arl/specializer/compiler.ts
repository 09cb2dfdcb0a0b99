/** A generating extension under one division: generated code, and what running it needs to know. */
import type { Division, Limits, Value } from "../../kit/mod.ts";
import {
  type Accelerator,
  type Code,
  declared,
  eachLeafOfBlock,
  entryOf,
  type Execution,
  exitOf,
  type Program,
  SearchJumps,
} from "../mod.ts";
import type { Declaration } from "../syntax/mod.ts";
import type { BuilderLayout } from "./builder.ts";
import { Extension } from "./extension.ts";
import { lifted, occurrences } from "./plan.ts";

/**
 * Plain data, so that a standalone module can hold it. Its declaration is the residual's, before the
 * static outputs that differ between exits are added.
 */
export interface ExtensionLayout extends BuilderLayout, Declaration {
  readonly entry: number;
  readonly exit: number;
  /** The inputs that are given, each with its slot, or with -1 if it is dynamic all the same. */
  readonly given: readonly (readonly [name: string, slot: number])[];
  readonly staticOutputs: readonly (readonly [name: string, slot: number])[];
}

export interface Compiler<C extends Code = Code> {
  readonly frame: ExtensionLayout;
  readonly code: C;
  /** What the code was made from, except in a standalone module. */
  readonly source?: Program;
  /** A standalone module goes without jumps over searches. */
  accelerate?(machine: Execution, limits: Limits): Accelerator;
}

/** A program's constants, each as often as it is written. */
export function constantsOf({ blocks }: Program): Value[] {
  const values: Value[] = [];
  for (const block of blocks) {
    eachLeafOfBlock(block, (leaf) => leaf.kind === "constant" && values.push(leaf.value));
  }
  return values;
}

export function compilerFor(
  program: Program,
  division: Division,
  given: readonly string[],
  mostNewValues: number,
): Compiler<Extension> {
  const { blocks, at } = program, all = declared(program), known = new Set(given);
  const { statics, dynamics } = occurrences(program, division);
  const names = all.filter((name) => statics.has(name)),
    code = new Extension(program, division, names);
  const entry = entryOf(program), exit = exitOf(program);
  const atEntry = division.dynamicAt(entry, 0);
  const atExit = division.dynamicAt(exit, blocks[exit].steps.length);
  const inputs = program.inputs.filter((name) => !known.has(name));
  lifted(inputs, new Set(inputs), atEntry, at);
  const outputs = program.outputs.filter((name) => atExit.has(name));
  const outside = new Set([...inputs, ...outputs]);
  const frame: ExtensionLayout = {
    names,
    // A block has a join, and a lift on each of two ways in and before each step.
    sites: blocks.reduce((sum, { steps }) => sum + 3 + steps.length, 0),
    mostNewValues,
    constants: constantsOf(program),
    entry,
    exit,
    given: program.inputs.filter((name) => known.has(name))
      .map((name) => [name, atEntry.has(name) ? -1 : code.slotOf.get(name)!]),
    inputs,
    outputs,
    temporaries: all.filter((name) => !outside.has(name) && dynamics.has(name)),
    staticOutputs: program.outputs.filter((name) => !atExit.has(name))
      .map((name) => [name, code.slotOf.get(name)!]),
    at,
  };
  const staging = code.staging();
  return {
    frame,
    code,
    source: program,
    accelerate: (machine, limits) => new SearchJumps(code, machine, limits, Infinity, staging),
  };
}
