/**
 * Specializes calls. A call of which something is known is unfolded in place. Any other, and one
 * that recurs under an unknown test, goes to a _version_ of its procedure: one for each direction
 * and each set of known arguments. A version leaves those unchanged, and so does not take them.
 */
import {
  type Access,
  binary,
  type Call,
  type Declaration,
  type Expression,
  type Integer,
  literal,
  namesIn,
  printExpression,
  type Procedure,
  variable,
} from "../mod.ts";
import { Evaluator } from "./expressions.ts";
import { Frame, type Job } from "./job.ts";
import {
  dataOf,
  isExact,
  type Known,
  knownCell,
  knownOf,
  type Part,
  same,
  whole,
} from "./memory.ts";
import type { Statements } from "./statements.ts";
import { isInside } from "./steps.ts";
import { parameterLike, Writer } from "./writer.ts";

/** How deep statements and unfolded calls may nest. A residual must stay within the parser's limit. */
const DEEPEST = 600;
/** How often a procedure may recur under unknown tests with new known arguments. */
const GROWTH = 16;

/** A call that is being specialized. */
interface Activation {
  readonly call: Call;
  readonly callee: Procedure;
  readonly parameters: readonly Declaration[];
  readonly args: readonly Expression[];
  readonly here: Evaluator;
  readonly guards: number;
  /** The arguments that its version is passed, by their positions. */
  readonly open: Set<number>;
  unfolds: boolean;
  /** Each argument as a text, which is empty if it is unknown. Only recursion needs these. */
  texts?: readonly string[];
}

/** Thrown to start a call again, with a version that is passed these arguments too. */
class Retreat {
  constructor(readonly to: Activation, readonly open: Iterable<number>) {}
}

function keyOf({ call, texts }: Activation): string {
  return `${call.backward} ${call.name} ${texts?.join(";")}`;
}

export class Calls {
  readonly #active: Activation[] = [];
  /** The procedures that were found to recur under an unknown test. */
  readonly #recursive = new Set<Procedure>();
  /** The names of the versions that know something. Those under way are assumed to succeed. */
  readonly #versions = new Map<string, string>();
  /** The names of those that know nothing. */
  readonly #general = new Map<string, string>();
  readonly #waiting: (() => void)[] = [];

  constructor(readonly job: Job, readonly statements: Statements) {}

  /** Makes the versions that know nothing. They could wait, since no caller learns from them. */
  finish(): void {
    for (const make of this.#waiting) make();
  }

  call(call: Call, here: Evaluator): void {
    const { job } = this, { source } = job, active = this.#active;
    const callee = source.typing.survey.procedures.get(call.name);
    if (!callee) return job.fail("a procedure is missing", call.at);
    const parameters = source.parametersOf(callee), { guards } = job;
    const args = source.classic ? parameters.map(({ name }) => variable(name)) : call.args;
    const open = new Set<number>();
    const own: Activation = { call, callee, parameters, args, here, guards, open, unfolds: true };
    const isBounded = job.exhausted || job.depth > DEEPEST;
    if (isBounded) {
      const outer = active.find((other) => job.exhausted || other.callee === callee);
      job.note(
        "this call stays a call, since unfolding has reached its bound",
        (outer ?? own).call.at,
      );
      if (outer) throw new Retreat(outer, outer.args.keys());
    }
    if (isBounded || !args.some((_, i) => this.#tells(own, i))) args.forEach((_, i) => open.add(i));
    own.unfolds = open.size < args.length && this.#canUnfold(own);
    const caller = active.findLast((other) => other.callee === callee);
    const recurs = guards > (caller?.guards ?? (call.name === source.program.entry ? 0 : Infinity));
    for (const depth = active.length;;) {
      const restore = job.save();
      try {
        return this.#attempt(own, recurs);
      } catch (error) {
        if (!(error instanceof Retreat && error.to === own)) throw error;
        restore();
        own.unfolds = false;
        for (const i of error.open) open.add(i);
      } finally {
        active.length = depth;
      }
    }
  }

  #part({ args, here }: Activation, i: number): Part | undefined {
    const e = args[i];
    if (e.kind !== "variable") return undefined;
    return this.job.source.classic ? here.frame.parts.get(e.name) : here.locate(e);
  }

  #known(own: Activation, i: number): Known | undefined {
    const part = this.#part(own, i);
    if (part) return knownOf(part);
    const value = own.here.value(own.args[i], this.job.source.typing.typeOf(own.parameters[i]));
    return value === undefined ? undefined : { sizes: [], values: [value as Integer] };
  }

  /** Whether anything is known of an argument, if only its size. */
  #tells(own: Activation, i: number): boolean {
    const part = this.#part(own, i);
    if (!part) return this.#known(own, i) !== undefined;
    const isArray = own.parameters[i].sizes.length > 0;
    return (isArray ? part.variable.sizes[part.indices.length] : knownCell(part)) !== undefined;
  }

  /** Whether each argument is the same storage throughout the call, and can be named in its place. */
  #canUnfold(own: Activation): boolean {
    const { args, parameters, here: { frame } } = own, { written } = this.job.source.typing.survey;
    if (!args.some((e) => e.kind === "variable" && e.indices.length > 0)) return true;
    const parts = args.map((_, i) => this.#part(own, i));
    const changed = parts.filter((_, i) => written.has(parameters[i])).map((p) => p?.variable);
    return parts.every((part, i) =>
      !part || part.indices.length === 0 ||
      (isExact(part) && !part.variable.sizes.slice(part.indices.length).includes(undefined) &&
        !namesIn((args[i] as Access).indices)
          .some((name) => changed.includes(frame.parts.get(name)!.variable)))
    );
  }

  #attempt(own: Activation, recurs: boolean): void {
    const { job } = this, active = this.#active;
    if (own.unfolds && !recurs && !this.#recursive.has(own.callee)) return this.#unfold(own);
    const { known, args } = own.unfolds
      ? { known: own.args.map((_, i) => this.#known(own, i)), args: [] }
      : this.#pass(own);
    own.texts = known.map((each) => each ? `${each.sizes}:${dataOf(each)}` : "");
    const key = keyOf(own), knows = known.some(Boolean);
    job.charge(key.length >> 4);
    if (own.unfolds && (this.#versions.has(key) || this.#general.has(key))) {
      throw new Retreat(own, []);
    }
    if (!this.#versions.has(key) && (knows || own.unfolds)) {
      const twin = active.find((other) => other.unfolds && other.texts && keyOf(other) === key);
      if (twin) {
        this.#recursive.add(own.callee);
        throw new Retreat(twin, []);
      }
      if (recurs) this.#checkGrowth(own);
    }
    if (own.unfolds) return this.#unfold(own);
    const name = knows
      ? this.#versions.get(key) ?? this.#version(own, known)
      : this.#general.getOrInsertComputed(key, () => {
        const name = this.#nameFor(own);
        this.#waiting.push(() => this.#make(name, own, known));
        return name;
      });
    job.emit({ kind: "call", backward: false, name, args, at: own.call.at });
  }

  /** Where known arguments keep changing, they become unknown from the first such call on. */
  #checkGrowth(own: Activation): void {
    const { call, parameters, texts } = own;
    const earlier = this.#active.filter((other) =>
      other.texts && other.callee === own.callee && other.call.backward === call.backward
    );
    if (earlier.length < GROWTH) return;
    const [first] = earlier;
    const differing = [...parameters.keys()].filter((i) => first.texts![i] !== texts![i]);
    for (const i of differing) this.job.noteUnknown(parameters[i], "recursion", call.at);
    this.#recursive.add(own.callee);
    throw new Retreat(differing.some((i) => first.texts![i]) ? first : own, differing);
  }

  /** Lifts the arguments that a version is passed: those that are open, unknown or share storage. */
  #pass(own: Activation): { known: (Known | undefined)[]; args: Expression[] } {
    const { job } = this, { typing, classic } = job.source, { open, here, parameters } = own;
    const roots = own.args.map((_, i) => this.#part(own, i)?.variable);
    roots.forEach((root, i) => {
      if (!classic && root && !root.constant && roots.indexOf(root) !== roots.lastIndexOf(root)) {
        open.add(i);
      }
    });
    for (;;) {
      const { mark } = job.memory, count = open.size, args: Expression[] = [];
      own.args.forEach((e, i) => {
        if (!open.has(i)) return;
        if (classic) job.liftAll(whole(roots[i]!));
        else if (e.kind === "variable") args.push(here.access(e));
        else args.push(here.fill(e, typing.typeOf(parameters[i])));
      });
      const known = own.args.map((_, i) => open.has(i) ? undefined : this.#known(own, i));
      known.forEach((each, i) => each || open.add(i));
      // What one argument has lifted may occur in another.
      if (open.size === count && job.memory.mark === mark) return { known, args };
    }
  }

  #nameFor({ call }: Activation): string {
    return this.job.procedureName(call.backward ? `undo_${call.name}` : call.name);
  }

  /** Makes a version. If it fails, so do those that were made under the assumption that it would not. */
  #version(own: Activation, known: readonly (Known | undefined)[]): string {
    const versions = this.#versions, { size } = versions, name = this.#nameFor(own);
    versions.set(keyOf(own), name);
    this.#active.push(own);
    try {
      this.#make(name, own, known);
      return name;
    } catch (error) {
      for (const [key, failed] of [...versions].slice(size)) {
        versions.delete(key);
        this.job.procedureNames.delete(failed);
      }
      throw error;
    }
  }

  #make(name: string, own: Activation, known: readonly (Known | undefined)[]): void {
    const { job } = this, { source } = job, { callee, parameters, call } = own;
    const restore = job.save(), writer = job.writer = new Writer(source), frame = new Frame();
    const variables = parameters.map((declared, i) => {
      const start = known[i] ?? { sizes: declared.sizes.map(() => undefined) };
      const made = job.memory.create(declared.name, declared, start);
      writer.names.add(declared.name);
      frame.bind(declared, whole(made));
      return made;
    });
    job.dead = false;
    this.statements.body(source.bodyOf(callee, call.backward), new Evaluator(job, frame));
    const changed = [...variables.keys()].filter((i) =>
      known[i] && (variables[i].used ||
        (!job.dead && variables[i].cells.some(({ value }, j) => !same(value, known[i]!.values[j]))))
    );
    if (changed.length > 0) {
      for (const i of changed) job.noteUnknown(parameters[i], "call", call.at);
      throw new Retreat(own, changed);
    }
    restore();
    const passed = source.classic ? [] : parameters.filter((_, i) => !known[i]).map(parameterLike);
    job.procedures.set(name, { name, parameters: passed, body: writer.finish(), at: callee.at });
  }

  #unfold(own: Activation): void {
    const { job, statements } = this, { source } = job, { callee, call, parameters, here } = own;
    const body = source.bodyOf(callee, call.backward);
    this.#active.push(own);
    if (source.classic) return statements.body(body, here);
    const parts = own.args.map((_, i) => this.#part(own, i)), frame = new Frame();
    // An argument that is no variable is a local one, which must come back with that value.
    const bind = (from: number): void => {
      let i = from;
      for (; parts[i]; i++) frame.bind(parameters[i], parts[i]!);
      if (i === parts.length) {
        return this.#checking(parts, () => statements.body(body, new Evaluator(job, frame)));
      }
      const declared = { ...parameters[i], value: own.args[i] };
      const constant = !source.typing.survey.written.has(parameters[i]);
      job.depth++;
      statements.local(declared, declared, constant, here, (made) => {
        frame.bind(parameters[i], whole(made));
        bind(i + 1);
      });
      job.depth--;
    };
    bind(0);
  }

  /** A call fails at once if an argument lies outside its array, and so must what takes its place. */
  #checking(parts: readonly (Part | undefined)[], work: () => void): void {
    const { writer, source } = this.job, start = writer.statements.length;
    work();
    const doubtful = parts.filter((part) => part && !isInside(part)) as Part[];
    if (doubtful.length === 0) return;
    const print = (e: Expression): string => printExpression(e, "current");
    const first = writer.statements[start];
    const checked = ["update", "swap"].includes(first?.kind) ? source.accessesIn(first) : [];
    for (const part of doubtful) {
      const access = writer.access(part);
      if (checked.some((other) => print(other).startsWith(print(access)))) continue;
      const indices = part.variable.sizes.map((_, i) => access.indices[i] ?? literal(0));
      const test = binary("=", { ...access, indices }, { ...access, indices });
      writer.statements.splice(start, 0, { kind: "assert", test });
    }
  }
}
