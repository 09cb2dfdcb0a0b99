/** Runs a generating extension on a static store, and makes a program of the graph that it builds. */
import {
  type Fault,
  limitError,
  type Limits,
  type Residual,
  type Store,
  type Value,
  VolteError,
} from "../../kit/mod.ts";
import {
  assemble,
  cleanUp,
  codeAt,
  constant,
  execute,
  failing,
  isLowered,
  type Link,
  markLive,
  Node,
  type Program,
  replacement,
  type Step,
  valuesIn,
  variable,
} from "../mod.ts";
import { Builder } from "./builder.ts";
import type { Compiler } from "./compiler.ts";
import { differing, mergePaths } from "./merge.ts";

/** A builder that stands at the entry. */
export function builderFor(
  { frame, code, accelerate }: Compiler,
  store: Store,
  limits: Limits,
): Builder {
  const { label, at } = code.blocks[frame.entry];
  const entry = new Node(label, at), slots: unknown[] = [];
  for (let i = 0; i <= frame.names.length; i++) slots.push(null);
  for (const [name, slot] of frame.given) {
    const value = store.get(name) ?? null;
    if (slot >= 0) slots[slot] = value;
    else if (value !== null) entry.steps.push(replacement(variable(name), constant(value), at));
  }
  const builder = new Builder(frame, slots, entry, store, limits);
  builder.accelerator = accelerate?.(builder, limits);
  return builder;
}

export function buildResidual(
  compiler: Compiler,
  store: Store,
  limits: Limits,
  notes: Fault[],
): Residual<Program> {
  const { frame, code, source } = compiler, builder = builderFor(compiler, store, limits);
  const entry = builder.node;
  let failure: Fault | undefined;
  const told = (fault: Fault, line?: Step | Link | null): Fault => {
    if (!isLowered(fault.at) || line === null) return fault;
    const known = { names: frame.names, values: builder.slots as Value[] };
    return fault.at.explain(fault, line, valuesIn(undefined, known));
  };
  for (let point = code.start; point >= 0; point = builder.resume()) {
    const end = execute(code, builder, point, builder.watch);
    if ("message" in end) throw new VolteError(told(end), "limit");
    if (!end.reason || (failure && end.block !== frame.exit)) continue;
    failure = told({ message: end.reason, at: end.at }, source ? codeAt(source, end) : null);
  }
  if (builder.exits.length > 0) return finished(compiler, builder, entry, notes);
  const cause = failure ? `: ${failure.message}` : "";
  notes.push({
    ...failure,
    message: `no run reaches the exit, so the residual always fails${cause}`,
  });
  const program = failing(frame.inputs, frame.outputs, frame.at);
  return { program, staticOutput: new Map(), reachesExit: false, notes };
}

function finished(
  { frame, code }: Compiler,
  { exits, meetings, limits }: Builder,
  entry: Node,
  notes: Fault[],
): Residual<Program> {
  for (const { arrivals, site, target } of meetings) mergePaths(arrivals, site.names, target);
  let exit = exits[0].node, varying: string[] = [];
  if (exits.length > 1) {
    const slots = differing(exits).sort((a, b) => frame.names[a] < frame.names[b] ? -1 : 1);
    const { label, at } = code.blocks[frame.exit];
    varying = slots.map((slot) => frame.names[slot]);
    const arrivals = exits.map(({ node, values }) => ({
      node,
      values: slots.map((slot) => values[slot]),
    }));
    mergePaths(arrivals, varying, exit = new Node(label, at));
  }
  const blocks = cleanUp(entry, markLive(exit));
  if (blocks.length > limits.blocks) {
    throw limitError("the residual grows past", "blocks", limits.blocks);
  }
  const staticOutput = new Map<string, Value>();
  for (const [name, slot] of frame.staticOutputs) {
    if (!varying.includes(name)) staticOutput.set(name, exits[0].values[slot]);
  }
  const temporaries = frame.temporaries.filter((name) => !varying.includes(name));
  const program = assemble(
    frame.inputs,
    frame.outputs.concat(varying),
    temporaries,
    blocks,
    frame.at,
  );
  return { program, staticOutput, reachesExit: true, notes };
}
