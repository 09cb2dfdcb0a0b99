import {
  checkStore,
  type Fault,
  type Limits,
  printValue,
  type Run,
  type Store,
  type Tracer,
  type Value,
  Watch,
} from "../../kit/mod.ts";
import { printLink, printStep, type Program, uniqueLabels, variablesOf } from "../syntax/mod.ts";
import { type Counted, execute, fuelFor, type Stop } from "./execute.ts";
import { Generator } from "./generator.ts";

/** The same generator, with a call after each step. */
class TracingGenerator extends Generator {
  override shortcuts(): undefined {}

  protected override step(block: number, index: number): void {
    super.step(block, index);
    this.js.line(this.js.shared(`m.trace(${block},${index})`));
  }
}

/** Code with more ways to stop takes hundreds of megabytes, and is not kept for another run. */
const MOST_KEPT = 5e5;
const generators = new WeakMap<Program, Generator>();

/** Runs a well-formed program. Its code is generated as control reaches it, and kept. */
export function run(
  program: Program,
  input: Store,
  limits: Limits,
  trace?: Tracer,
): Run {
  checkStore(input, program.inputs, program.inputs, program.at);
  if (!generators.has(program)) generators.set(program, new Generator(program));
  const generator = trace ? new TracingGenerator(program) : generators.get(program)!;
  const slots = generator.names.map((name) => input.get(name) ?? null);
  const storeOf = (names: readonly string[]): Map<string, Value> =>
    new Map(names.map((name) => [name, slots[generator.slotOf.get(name)!]]));

  let traced = 0;
  const machine: Counted & { trace(block: number, index: number): void } = {
    slots,
    fuel: fuelFor(limits, 0),
    jumps: 0,
    steps: 0,
    totalJumps: 0,
    shortcuts: undefined,
    trace(block, index): void {
      if (++traced < (trace!.from ?? 0)) return;
      const { label, steps } = program.blocks[block];
      trace!({
        steps: traced,
        label,
        action: printStep(steps[index]),
        store: storeOf(generator.names),
      });
    },
  };
  trace?.({
    steps: 0,
    label: program.blocks[generator.blockOf[generator.start]].label,
    action: "",
    store: storeOf(generator.names),
  });

  const end = execute(generator, machine, generator.start, new Watch(limits));
  if (generator.stops.length > MOST_KEPT) generators.delete(program);
  const counts = { steps: machine.steps, jumps: machine.totalJumps };
  if ("message" in end) return { outcome: "limit", output: new Map(), ...counts, fault: end };
  const fault = faultAt(end, program, storeOf(generator.names));
  if (fault) {
    return {
      outcome: "failed",
      output: new Map(),
      ...counts,
      fault,
      get action(): string {
        return lineAt(end, program);
      },
    };
  }
  return { outcome: "halted", output: storeOf(program.outputs), ...counts };
}

/** The text of the line at which a run stopped. */
function lineAt({ block, at }: Stop, program: Program): string {
  const { from, steps, jump } = program.blocks[block], step = steps.find((s) => at && s.at === at);
  if (step) return printStep(step);
  const labels = uniqueLabels(program);
  return at && from?.at === at ? printLink(from, "from", labels) : printLink(jump, "jump", labels);
}

function faultAt({ reason, at, parts }: Stop, program: Program, store: Store): Fault | undefined {
  const values = (names: readonly string[]): string | undefined => {
    const shown = names.slice(0, 6).map((name) =>
      `${name} = '${printValue(store.get(name)!, { width: 40 })}`
    );
    return shown.length > 0 ? `Here ${shown.join(", ")}.` : undefined;
  };
  if (reason) return { message: reason, at, hint: values([...new Set(variablesOf(...parts))]) };
  const outputs = new Set(program.outputs);
  const left = [...store.keys()].filter((name) => !outputs.has(name) && store.get(name) !== null);
  if (left.length === 0) return undefined;
  return {
    message: `${left.join(", ")} must be nil at the exit, since only outputs may keep a value`,
    at,
    hint: values(left),
  };
}
