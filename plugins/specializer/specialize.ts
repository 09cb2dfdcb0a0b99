import {
  type Analysis,
  checkStore,
  defaultLimits,
  type Division,
  type Fault,
  type GeneratingExtension,
  grouped,
  limitFault,
  type Limits,
  type Residual,
  type Store,
  type Value,
  VolteError,
} from "../../core/mod.ts";
import {
  assemble,
  cleanUp,
  constant,
  declared,
  eachLeafOfBlock,
  entryOf,
  exitOf,
  failing,
  Node,
  type Program,
  replacement,
  type Stop,
  variable,
} from "../arl/mod.ts";
import { Builder, type Layout } from "./builder.ts";
import { Extension } from "./extension.ts";
import { Growing } from "./growth.ts";
import { differing, merge } from "./merge.ts";
import { checkDeclared, lifted, type Names, planStep } from "./plan.ts";

/** Refuses names that the program does not have, and divides it. */
export function divide(
  analysis: Analysis<Program>,
  program: Program,
  given: readonly string[],
  dynamic: readonly string[],
): Division {
  checkStore(new Map(given.map((name) => [name, null])), program.inputs, []);
  for (const name of dynamic) checkDeclared(program, name);
  return analysis.divide(program, given, dynamic);
}

/** The generating extension of a program. `patience` bounds the new values at one dynamic `if`. */
export function generate(
  analysis: Analysis<Program>,
  patience: number,
  program: Program,
  given: readonly string[],
  dynamic: readonly string[],
): GeneratingExtension<Program> {
  const attempt = (forced: readonly string[]): Attempt =>
    new Attempt(program, divide(analysis, program, given, forced), given, patience);
  const first = attempt(dynamic);
  const retries = new Map<string, Attempt>();
  return (store, limits = defaultLimits) => {
    if (store.size !== given.length || !given.every((name) => store.has(name))) {
      checkStore(store, given);
    }
    const notes: Fault[] = [];
    for (let current = first, forced = dynamic;;) {
      try {
        return current.specialize(store, limits, notes);
      } catch (error) {
        if (!(error instanceof Growing)) throw error;
        for (const name of error.variables) {
          const message = `${name} took over ${
            grouped(patience)
          } new values at this dynamic test, so it is made dynamic`;
          notes.push({ message, at: error.at });
        }
        forced = [...forced, ...error.variables].sort();
        current = retries.get(`${forced}`) ?? attempt(forced);
        retries.set(`${forced}`, current);
      }
    }
  };
}

/** Specializes under one division. */
class Attempt implements Layout {
  readonly names: readonly string[];
  readonly sites: number;
  readonly #extension: Extension;
  readonly #entry: number;
  readonly #exit: number;
  readonly #atEntry: Names;
  readonly #inputs: readonly string[];
  readonly #dynamicOutputs: readonly string[];
  readonly #staticOutputs: readonly string[];
  readonly #temporaries: readonly string[];

  constructor(
    readonly program: Program,
    division: Division,
    given: readonly string[],
    readonly patience: number,
  ) {
    const divisions = new Set<Names>(), fleeting = new Set<string>();
    this.sites = 0;
    for (const [b, { steps }] of program.blocks.entries()) {
      for (let i = 0; i <= steps.length; i++) divisions.add(division.dynamicAt(b, i));
      // A variable that one replacement lifts and clears is dynamic in no division.
      steps.forEach(({ kind }, i) =>
        kind === "replace" &&
        planStep(program, division, b, i).lifts.forEach((name) => fleeting.add(name))
      );
      // A block has a join, and a lift on each of two ways in and before each step.
      this.sites += 3 + steps.length;
    }
    const all = declared(program), sets = [...divisions];
    this.names = all.filter((name) => sets.some((set) => !set.has(name)));
    this.#extension = new Extension(program, division, this.names);
    this.#entry = entryOf(program);
    this.#exit = exitOf(program);
    this.#atEntry = division.dynamicAt(this.#entry, 0);
    const atExit = division.dynamicAt(this.#exit, program.blocks[this.#exit].steps.length);
    const known = new Set(given);
    this.#inputs = program.inputs.filter((name) => !known.has(name));
    lifted(new Set(this.#inputs), this.#atEntry, program.at);
    this.#dynamicOutputs = program.outputs.filter((name) => atExit.has(name));
    this.#staticOutputs = program.outputs.filter((name) => !atExit.has(name));
    const outside = new Set([...this.#inputs, ...this.#dynamicOutputs]);
    this.#temporaries = all.filter((name) =>
      !outside.has(name) && (fleeting.has(name) || sets.some((set) => set.has(name)))
    );
  }

  constants(): Value[] {
    const values: Value[] = [];
    for (const block of this.program.blocks) {
      eachLeafOfBlock(block, (leaf) => leaf.kind === "constant" && values.push(leaf.value));
    }
    return values;
  }

  specialize(store: Store, limits: Limits, notes: Fault[]): Residual<Program> {
    const extension = this.#extension;
    const { label, at } = this.program.blocks[this.#entry];
    const entry = new Node(label, at);
    const slots: unknown[] = [];
    for (let i = 0; i <= this.names.length; i++) slots.push(null);
    for (const name of this.program.inputs) {
      const value = store.get(name) ?? null;
      if (value === null) continue;
      if (this.#atEntry.has(name)) {
        entry.steps.push(replacement(variable(name), constant(value), at));
      } else slots[extension.slotOf.get(name)!] = value;
    }
    const builder = new Builder(this, slots, entry, store, limits);
    let failure: Stop | undefined;
    for (let point = extension.start; point >= 0; point = builder.resume()) {
      const end = extension.execute(builder, point, limits);
      if ("message" in end) throw new VolteError(end, "limit");
      if (end.reason && (!failure || end.block === this.#exit)) failure = end;
    }
    builder.finish();
    if (builder.exits.length > 0) return this.#residual(builder, entry, limits, notes);
    notes.push({
      message: `no run reaches the exit, so the residual always fails${
        failure ? `: ${failure.reason}` : ""
      }`,
      at: failure?.at,
    });
    const program = failing(this.#inputs, this.#dynamicOutputs, this.program.at);
    return { program, staticOutput: new Map(), reachesExit: false, notes };
  }

  #residual(
    { exits, meetings }: Builder,
    entry: Node,
    limits: Limits,
    notes: Fault[],
  ): Residual<Program> {
    for (const { arrivals, site, target } of meetings) merge(arrivals, site.names, target);
    let exit = exits[0].node;
    let varying: string[] = [];
    if (exits.length > 1) {
      const slots = differing(exits);
      const { label, at } = this.program.blocks[this.#exit];
      varying = slots.map((slot) => this.names[slot]);
      const arrivals = exits.map(({ node, values }) => ({
        node,
        values: slots.map((slot) => values[slot]),
      }));
      merge(arrivals, varying, exit = new Node(label, at));
    }
    const blocks = cleanUp(entry, exit);
    if (blocks.length > limits.blocks) {
      throw new VolteError(limitFault("the residual grows past", "blocks", limits.blocks), "limit");
    }
    const staticOutput = new Map<string, Value>();
    for (const name of this.#staticOutputs) {
      if (!varying.includes(name)) {
        staticOutput.set(name, exits[0].values[this.#extension.slotOf.get(name)!]);
      }
    }
    const temporaries = this.#temporaries.filter((name) => !varying.includes(name));
    const program = assemble(
      this.#inputs,
      this.#dynamicOutputs.concat(varying),
      temporaries,
      blocks,
      this.program.at,
    );
    return { program, staticOutput, reachesExit: true, notes };
  }
}
