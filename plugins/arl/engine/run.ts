import {
  checkStore,
  type Fault,
  type Limits,
  printValue,
  type Run,
  type Store,
  type Tracer,
  type Value,
  VolteError,
  Watch,
} from "../../kit/mod.ts";
import {
  isLowered,
  partsOf,
  type Program,
  uniqueLabels,
  valuesIn,
  variablesOf,
} from "../syntax/mod.ts";
import { type Accelerator, execute, type Execution, type StopSite } from "./execute.ts";
import { Generator } from "./generator.ts";
import { checkedValue } from "./standalone.ts";
import { codeAt, printLine } from "./line.ts";
import { TracedRun, TracingGenerator } from "./trace.ts";

/** Code with more stops than this takes hundreds of megabytes, so it is not kept for another run. */
const MOST_KEPT = 5e5;
const generators = new WeakMap<Program, Generator>();

/** Refuses a store that holds a negative number, or one of over 64 bits. */
export function checkValues(store: Store): void {
  for (const [variable, value] of store) {
    try {
      checkedValue(variable, value);
    } catch (error) {
      const hint = "ARL's numbers go from 0 to 2^64 - 1.";
      throw new VolteError({ message: (error as Error).message, hint, variable });
    }
  }
}

/** Runs a well-formed program. Its code is generated as control reaches it, and kept. */
export function runProgram(
  program: Program,
  input: Store,
  limits: Limits,
  trace?: Tracer,
  accelerate?: (code: Generator, machine: Execution, horizon: number) => Accelerator,
): Run {
  checkStore(input, program.inputs, program.inputs, program.at);
  checkValues(input);
  if (!generators.has(program)) generators.set(program, new Generator(program));
  const generator = trace
    ? new TracingGenerator(program, trace.control ?? false)
    : generators.get(program)!;
  const slots = generator.names.map((name) => input.get(name) ?? null);
  const storeOf = (names: readonly string[]): Map<string, Value> =>
    new Map(names.map((name) => [name, slots[generator.slotOf.get(name)!]]));

  const tracing = trace &&
    new TracedRun(
      program,
      trace,
      () => storeOf(generator.names),
      () => machine.accelerator?.skipped ?? 0,
    );
  const machine: Execution & { tracing?: TracedRun } = {
    slots,
    fuel: 0,
    jumps: 0,
    steps: 0,
    totalJumps: 0,
    checked: 0,
    accelerator: undefined,
    tracing,
  };
  // No step that a tracer wants may be skipped.
  const horizon = trace ? (trace.from ?? 0) - 1 : Infinity;
  machine.accelerator = accelerate?.(generator, machine, horizon);
  tracing?.start(generator.blockOf[generator.start]);

  const end = execute(generator, machine, generator.start, new Watch(limits));
  if (generator.stops.length > MOST_KEPT) generators.delete(program);
  const counts = { steps: machine.steps, jumps: machine.totalJumps };
  const store = storeOf(generator.names);
  if ("message" in end) {
    const fault = isLowered(end.at) ? end.at.explain(end, undefined, valuesIn(store)) : end;
    return { outcome: "limit", output: new Map(), ...counts, fault };
  }
  const fault = faultAt(end, program, store);
  tracing?.end(end, machine.steps, fault !== undefined);
  if (fault) {
    return {
      outcome: "failed",
      output: new Map(),
      ...counts,
      fault,
      variables: store,
      get action(): string {
        return printLine(program, end, uniqueLabels(program));
      },
    };
  }
  return { outcome: "halted", output: storeOf(program.outputs), ...counts };
}

function faultAt(stop: StopSite, program: Program, store: Store): Fault | undefined {
  const { reason, at } = stop;
  const values = (names: readonly string[]): string | undefined => {
    const shown = names.slice(0, 6).map((name) =>
      `${name} = '${printValue(store.get(name)!, { width: 40 })}`
    );
    return shown.length > 0 ? `Here ${shown.join(", ")}.` : undefined;
  };
  if (reason) {
    const code = codeAt(program, stop)!, parts = "kind" in code ? partsOf(code) : [code.test!];
    const fault = { message: reason, at, hint: values([...new Set(variablesOf(...parts))]) };
    return isLowered(at) ? at.explain(fault, code, valuesIn(store, code.origin)) : fault;
  }
  const outputs = new Set(program.outputs);
  const left = [...store.keys()].filter((name) => !outputs.has(name) && store.get(name) !== null);
  if (left.length === 0) return undefined;
  return {
    message: `${left.join(", ")} must be nil at the exit, since only outputs may keep a value`,
    at: isLowered(at) ? program.at : at,
    hint: values(left),
  };
}
