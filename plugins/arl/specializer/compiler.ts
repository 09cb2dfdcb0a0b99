import {
  type Division,
  type Fault,
  limitFault,
  type Limits,
  type Names,
  type Residual,
  type Store,
  type Value,
  VolteError,
} from "../../kit/mod.ts";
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
} from "../mod.ts";
import { Builder, type Layout } from "./builder.ts";
import { Extension } from "./extension.ts";
import { differing, merge } from "./merge.ts";
import { lifted, occurrences } from "./plan.ts";

/** Specializes under one division. */
export class Compiler implements Layout {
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
    readonly mostNewValues: number,
  ) {
    const all = declared(program), { statics, dynamics } = occurrences(program, division);
    // A block has a join, and a lift on each of two ways in and before each step.
    this.sites = program.blocks.reduce((sum, { steps }) => sum + 3 + steps.length, 0);
    this.names = all.filter((name) => statics.has(name));
    this.#extension = new Extension(program, division, this.names);
    this.#entry = entryOf(program);
    this.#exit = exitOf(program);
    this.#atEntry = division.dynamicAt(this.#entry, 0);
    const atExit = division.dynamicAt(this.#exit, program.blocks[this.#exit].steps.length);
    const known = new Set(given);
    this.#inputs = program.inputs.filter((name) => !known.has(name));
    lifted(this.#inputs, new Set(this.#inputs), this.#atEntry, program.at);
    this.#dynamicOutputs = program.outputs.filter((name) => atExit.has(name));
    this.#staticOutputs = program.outputs.filter((name) => !atExit.has(name));
    const outside = new Set([...this.#inputs, ...this.#dynamicOutputs]);
    this.#temporaries = all.filter((name) => !outside.has(name) && dynamics.has(name));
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
      const end = extension.execute(builder, point, builder.watch);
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
      const slots = differing(exits).sort((a, b) => this.names[a] < this.names[b] ? -1 : 1);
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
