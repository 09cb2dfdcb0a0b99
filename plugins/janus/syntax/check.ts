/** Finds what is wrong with a program without running it. */
import { counted, type Fault, locate, type Place, VolteError } from "../../kit/mod.ts";
import { KEYWORDS } from "./expressions.ts";
import { checkFormat } from "./format.ts";
import { printDeclaration, printExpression } from "./print.ts";
import type { Sharing } from "./survey.ts";
import { partsOf, type Scope, scopeOf, walk, within } from "./traverse.ts";
import {
  type Access,
  type Call,
  type Declaration,
  type Expression,
  type Initializer,
  isWhole,
  type Procedure,
  type Program,
  type Statement,
} from "./tree.ts";
import { describe, type Reference, refuse, Typing } from "./typing.ts";

/** For each dimension, the most items that a declared value gives it. */
export function extentOf({ sizes, value }: Declaration): number[] {
  let level = value ? [value] : [];
  return sizes.map(() => {
    const rows = level.map((row) => row.kind === "cells" ? row.items : []);
    level = rows.flat();
    return rows.reduce((most, row) => Math.max(most, row.length), 0);
  });
}

const CLASSIC = ["if", "from", "call", "update", "swap", "error", "skip", "read", "write"];
const FAILS = "this fails whenever it is reached";
const lineOf = (at?: Place): string => at ? ` in line ${locate(at).line}` : "";

class Checker {
  readonly errors: Fault[] = [];
  readonly notes: Fault[] = [];
  readonly #typing: Typing;
  readonly #same: Sharing;
  /** The constant sizes of arrays that are no parameters. */
  readonly #sizes = new Map<Declaration, (number | undefined)[]>();
  #procedure?: Procedure;

  constructor(readonly program: Program) {
    this.#typing = new Typing(program, (note) => this.notes.push(note));
    const { survey } = this.#typing, { dialect, procedures, variables, entry, at } = program;
    this.#same = survey.sharing(true);
    this.#try(() => this.#settings());
    this.#distinct(procedures, "defined");
    this.#procedure = dialect === "current" ? survey.procedures.get("main") : undefined;
    const earlier = new Map<string, Declaration>();
    for (const declared of variables) {
      this.#try(() => this.#declare(declared, earlier));
      earlier.set(declared.name, declared);
    }
    for (const procedure of procedures) {
      this.#procedure = undefined;
      this.#distinct(procedure.parameters, "declared");
      this.#procedure = procedure;
      const scope = scopeOf(procedure.parameters);
      for (const size of procedure.parameters.flatMap(({ sizes }) => sizes)) {
        if (size) this.#try(() => this.#typing.index(size, scope));
      }
      walk(program, procedure, (s, scope, inArm) => {
        // Compilers to Janus call abstract methods in arms that are never taken.
        if (inArm && s.kind === "call" && !survey.procedures.has(s.name)) {
          this.notes.push({ message: `${FAILS}: there is no procedure ${s.name}`, at: s.at });
        } else this.#try(() => this.#statement(s, scope));
      });
    }
    if (!survey.procedures.has(entry) && entry !== "main") {
      this.errors.push({ ...missingEntry(program), at });
    }
  }

  /** A fault in a procedure that no run reaches is only noted, since its own interpreter runs on. */
  #try(work: () => void): void {
    try {
      work();
    } catch (error) {
      if (!(error instanceof VolteError)) throw error;
      const [fault] = error.faults, procedure = this.#procedure;
      if (!procedure || this.#typing.survey.live.has(procedure)) this.errors.push(fault);
      else {
        const message = `${fault.message}, so ${procedure.name} would be refused if it were called`;
        this.notes.push({ ...fault, message });
      }
    }
  }

  #settings(): void {
    const { dialect, bits, prime } = this.program;
    if (bits !== undefined && !(Number.isInteger(bits) && bits >= 1 && bits <= 4096)) {
      refuse(`int cannot have ${bits} bits`, undefined, "It may have from 1 to 4,096.");
    }
    if (prime !== undefined && !(Number.isSafeInteger(prime) && prime > 1)) {
      refuse(`${prime} is no prime`);
    }
    if (bits && prime) refuse("int cannot have both a width and a prime", undefined, "Give one.");
    if ((bits || prime) && dialect === "classic") {
      refuse("the classic dialect has words of 32 bits, and no other arithmetic");
    }
    for (let divisor = 2; prime && divisor * divisor <= prime; divisor++) {
      if (prime % divisor === 0) refuse(`${prime} is no prime, since ${divisor} divides it`);
    }
  }

  #name({ name, at }: { name: string; at?: Place }): void {
    const isWord = /^[A-Za-z]\w*$/.test(name) || /^\p{L}[\p{L}\p{M}\p{N}_']*$/u.test(name);
    if (!isWord || KEYWORDS[this.program.dialect].has(name)) refuse(`${name} is no name`, at);
  }

  #distinct(items: readonly { name: string; at?: Place }[], verb: string): void {
    const seen = new Map<string, Place | undefined>();
    for (const { name, at } of items) {
      this.#try(() => {
        this.#name({ name, at });
        if (seen.has(name)) refuse(`${name} is already ${verb}${lineOf(seen.get(name))}`, at);
        seen.set(name, at);
      });
    }
  }

  #declare(declared: Declaration, scope: Scope): void {
    const { name, type, sizes, value, at } = declared, typing = this.#typing;
    this.#name(declared);
    if (scope.has(name)) refuse(`${name} is already declared${lineOf(scope.get(name)!.at)}`, at);
    if (type === "stack") {
      if (value && value.kind !== "nil") refuse("a stack starts and ends as nil", value.at);
      return;
    }
    const fill = (part: Initializer, rank: number): void => {
      if (part.kind === "cells" !== rank > 0) {
        refuse(`${rank > 0 ? "a list in braces" : "a number"} is needed here`, part.at);
      }
      if (part.kind === "cells") part.items.forEach((item) => fill(item, rank - 1));
      else typing.value(part, typing.numbers(type), scope);
    };
    if (value) fill(value, sizes.length);
    const extent = extentOf(declared);
    this.#sizes.set(
      declared,
      sizes.map((size, i) => {
        if (!size) return extent[i] || refuse(`the size of ${name} is missing`, at);
        const term = typing.index(size, scope);
        if (term.kind !== "constant") return undefined;
        const length = Number(term.value);
        if (length < 1) refuse(`the size of ${name} must be at least 1`, size.at);
        if (length < extent[i]) {
          refuse(`${name} has the size ${length}, but is given ${extent[i]} items`, size.at);
        }
        return length;
      }),
    );
  }

  #statement(s: Statement, scope: Scope): void {
    const typing = this.#typing, classic = this.program.dialect === "classic";
    if (classic ? !CLASSIC.includes(s.kind) : s.kind === "read" || s.kind === "write") {
      refuse(`the ${this.program.dialect} dialect has no ${s.kind}`, "at" in s ? s.at : undefined);
    }
    switch (s.kind) {
      case "if":
      case "from":
        for (const { test } of [s.entry, s.exit]) this.#try(() => typing.test(test, scope));
        break;
      case "assert": {
        const test = typing.test(s.test, scope);
        if (test.kind === "constant" && !test.value) this.notes.push({ message: FAILS, at: s.at });
        break;
      }
      case "local":
        this.#local(s.entry, s.exit, scope);
        break;
      case "iterate": {
        const { counter } = s;
        if (describe(counter) !== counter.type) refuse("iterate counts with a number", counter.at);
        this.#declare(counter, scope);
        for (const e of [s.start, s.step, s.end]) typing.value(e, typing.typeOf(counter), scope);
        break;
      }
      case "call":
        this.#call(s, scope);
        break;
      case "update": {
        const target = this.#changed(typing.cell(s.target, scope));
        typing.value(s.value, typing.typeOf(target.variable), scope);
        this.#apart(target, [s.value, ...s.target.indices], scope);
        const inner = within(s.target.indices)
          .find((e) => e.kind === "variable" && e.name === s.target.name);
        if (inner && !classic) refuse(`an index of ${s.target.name} may not read it`, inner.at);
        break;
      }
      case "swap":
        this.#swap(s.left, s.right, scope);
        break;
      case "push":
      case "pop": {
        const stack = typing.stack(s.stack.name, s.stack.at, scope);
        this.#changed(typing.reference(s.stack, scope));
        if (isWhole(s.item)) this.#changed(typing.cell(s.item, scope));
        else typing.value(s.item, typing.typeOf(stack), scope);
        break;
      }
      case "read":
      case "write":
        typing.cell(s.target, scope);
        break;
      case "show":
      case "printf":
        for (const { name, at } of s.variables) typing.lookUp(name, at, scope);
        if (s.kind === "printf" && s.variables[0]) checkFormat(s.text, s.variables, scope, s.at);
    }
    for (const e of within(partsOf(s))) if (e.kind === "variable") this.#bounds(e, scope);
  }

  #bounds({ name, indices }: Access, scope: Scope): void {
    indices.forEach((index, i) => {
      const size = this.#sizes.get(scope.get(name)!)?.[i] ?? Infinity;
      if (index.kind !== "number" || (index.value >= 0 && index.value < size)) return;
      if (this.program.bits || this.program.prime) return;
      const message = `${FAILS}: the index ${index.value} is outside ${name}`;
      this.notes.push({ message, at: index.at });
    });
  }

  #changed(reference: Reference): Reference {
    const { variable: { mode, name }, source } = reference;
    if (mode === "constant") refuse(`${name} is a constant, and may not change`, source.at);
    return reference;
  }

  /** What a statement changes, it may not read. */
  #apart({ variable, source }: Reference, parts: readonly Expression[], scope: Scope): void {
    const indices = (e: Access): string =>
      printExpression({ ...e, name: "" }, this.program.dialect);
    for (const e of within(parts)) {
      if (e.kind !== "variable") continue;
      const same = e.name === source.name, call = this.#same.get(variable)?.get(scope.get(e.name)!);
      if (same && (variable.sizes.length === 0 || isWhole(source))) {
        refuse(`this statement changes ${e.name}, so it may not read it`, e.at);
      }
      if ((!same && !call) || indices(e) !== indices(source)) continue;
      const message = call
        ? `this fails when it is reached from the call${lineOf(call.at)}, which makes ` +
          `${source.name} and ${e.name} the same`
        : `${FAILS}: it reads the cell that it changes`;
      if (this.notes.at(-1)?.at !== e.at) this.notes.push({ message, at: e.at });
    }
  }

  #swap(left: Access, right: Access, scope: Scope): void {
    const sides = [left, right].map((side) => this.#changed(this.#typing.reference(side, scope)));
    const [a, b] = sides.map(({ variable, indices }) => describe(variable, indices.length));
    if (a !== b) refuse(`${a} cannot be swapped with ${b}`, right.at);
    for (const side of sides) this.#apart(side, [...left.indices, ...right.indices], scope);
    if (this.program.dialect === "classic") return;
    if (isWhole(left) && left.name === right.name) {
      refuse(`${left.name} cannot be swapped with itself`, right.at);
    }
    this.#apart(sides[0], [right], scope);
  }

  #local(entry: Declaration, exit: Declaration, scope: Scope): void {
    this.#declare(entry, scope);
    if (exit === entry) return;
    if (exit.name !== entry.name || describe(exit) !== describe(entry)) {
      const open = printDeclaration({ ...entry, value: undefined }, "current");
      refuse(`this delocal must end ${open}, which begins${lineOf(entry.at)}`, exit.at);
    }
    const own = within([...exit.sizes, exit.value].filter((part) => part !== undefined))
      .find((e) => "name" in e && e.name === exit.name);
    if (own) refuse(`the delocal of ${exit.name} may not read ${exit.name}`, own.at);
    this.#declare(exit, scope);
  }

  #call({ name, args, at }: Call, scope: Scope): void {
    const typing = this.#typing, { procedures, written } = typing.survey;
    const { parameters } = procedures.get(name) ?? refuse(`there is no procedure ${name}`, at);
    if (name === "main" && this.program.dialect === "current") refuse("main cannot be called", at);
    if (args.length !== parameters.length) {
      refuse(`${name} takes ${counted(parameters.length, "argument")}, not ${args.length}`, at);
    }
    args.forEach((argument, i) => {
      const parameter = parameters[i], wanted = describe(parameter);
      const mismatch = (given: string): never =>
        refuse(`${name} takes ${wanted} as ${parameter.name}, but this is ${given}`, argument.at);
      if (argument.kind !== "variable") {
        if (wanted !== parameter.type) mismatch("no variable");
        return typing.value(argument, typing.typeOf(parameter), scope);
      }
      const { variable, indices } = typing.reference(argument, scope);
      const given = describe(variable, indices.length);
      if (given !== wanted) mismatch(given);
      if (variable.mode === "constant" && written.has(parameter)) {
        refuse(`${variable.name} is a constant, but ${name} may change it`, argument.at);
      }
    });
  }
}

/** The fault of a program that has no procedure to start in. */
export function missingEntry({ entry, procedures, at }: Program): Fault {
  const names = procedures.slice(0, 20).map(({ name }) => name).join(", ");
  const hint = `Choose one with --procedure: ${names}${procedures.length > 20 ? ", …" : "."}`;
  return { message: `there is no procedure ${entry} to start in`, at, hint };
}

const checkers = new WeakMap<Program, Checker>();

function checked(program: Program): Checker {
  if (!checkers.has(program)) checkers.set(program, new Checker(program));
  return checkers.get(program)!;
}

/**
 * Why a program is not well formed. One without `main` is, though it cannot run. So is one that
 * calls a missing procedure in an arm of an `if`.
 */
export function check(program: Program): Fault[] {
  return [...checked(program).errors];
}

/** What must fail if it is reached, and the faults of procedures that no run reaches. */
export function warnings(program: Program): Fault[] {
  return [...program.notes ?? [], ...checked(program).notes];
}
