/** Specializes the statements that hold no others. */
import {
  type Access,
  type Integer,
  type IntegerType,
  invertStatements,
  isWhole,
  type Iterate,
  printData,
  printVariable,
  splitFormat,
  type Statement,
  type Step,
  variable,
  within,
} from "../mod.ts";
import type { Evaluator } from "./expressions.ts";
import type { Job } from "./job.ts";
import {
  cellsOf,
  dataOf,
  isExact,
  knownCell,
  knownOf,
  type Part,
  pushed,
  type Stack,
  whole,
} from "./memory.ts";
import { compute, fits } from "./source.ts";
import { parameterLike } from "./writer.ts";

type Kind<K> = Step & { kind: K };

const ALIASED = "a statement reads what it changes";

/** Whether all indices are known to lie inside their array. */
export function isInside(part: Part): boolean {
  return isExact(part) && !part.variable.sizes.slice(0, part.indices.length).includes(undefined);
}

/** Whether `inner` lies in `outer`, if that is known. */
function covers(outer: Part, inner: Part): boolean | undefined {
  if (outer.variable !== inner.variable) return false;
  const pairs = outer.indices.map((index, i) => [index, inner.indices[i]]);
  const known = pairs.filter((pair) => !pair.includes(undefined));
  return known.some(([a, b]) => a !== b) ? false : known.length === pairs.length || undefined;
}

export class Steps {
  readonly #printers = new Map<Statement, string>();

  constructor(readonly job: Job) {}

  step(s: Exclude<Step, Iterate>, here: Evaluator): void {
    const { job } = this;
    switch (s.kind) {
      case "update":
        return this.#update(s, here);
      case "swap":
        return this.#swap(s, here);
      case "push":
      case "pop":
        return this.#moveKnown(s, here) ? undefined : this.#move(s, here);
      case "assert":
        return job.assert(here.truth(s.test) ?? here.test(s.test), true, s.at);
      case "error":
      case "print":
        job.dead = s.kind === "error";
        return job.emit(s);
      case "read":
      case "write": {
        const part = here.locate(s.target);
        return s.kind === "write" && isExact(part)
          ? this.#showing([part], { ...s, target: job.writer.access(part, s.target.at) })
          : job.emit({ ...s, target: here.access(s.target) });
      }
      case "show":
      case "printf":
        return this.#print(s, here);
    }
  }

  /**
   * Whether a statement surely reads what it changes, through any access but its `own`. Where it
   * only may, the array is lifted, so that the read stays for the run to check.
   */
  #clashes(s: Statement, own: readonly Access[], here: Evaluator): boolean {
    const changed = own.map((access) => here.locate(access));
    for (const read of this.job.source.accessesIn(s)) {
      const { variable } = here.frame.parts.get(read.name)!;
      for (const part of changed) {
        if (part.variable !== variable || own.includes(read)) continue;
        const isIndex = s.kind === "update" && within(s.target.indices).includes(read);
        const clash = (isIndex && !this.job.source.classic) || covers(part, here.locate(read));
        if (clash) return true;
        if (clash === undefined) this.job.liftAll(whole(variable));
      }
    }
    return false;
  }

  #update(s: Kind<"update">, here: Evaluator): void {
    const { job } = this, { source } = job;
    if (this.#clashes(s, [s.target], here)) return job.fail(ALIASED, s.at);
    const part = here.locate(s.target), type = source.typing.typeOf(part.variable.declared);
    const cell = knownCell(part), operand = here.value(s.value, type);
    if (operand === 0 && isInside(part)) return;
    if (cell && operand !== undefined) {
      const result = compute(source.updating(s.operator, type), [cell.value as Integer, operand]);
      if (result !== undefined) return job.memory.set(cell, result as Integer);
    }
    job.emit({ ...s, value: here.fill(s.value, type), target: here.access(s.target) });
  }

  #swap(s: Kind<"swap">, here: Evaluator): void {
    const { job } = this, clashes = this.#clashes(s, [s.left, s.right], here);
    const a = here.locate(s.left), b = here.locate(s.right);
    if (clashes || (!job.source.classic && covers(a, b))) return job.fail(ALIASED, s.at);
    const x = knownOf(a), y = knownOf(b);
    if (!x || !y || `${x.sizes}` !== `${y.sizes}`) {
      return job.emit({ ...s, left: here.access(s.left), right: here.access(s.right) });
    }
    job.charge(x.values.length >> 1);
    cellsOf(a).forEach((cell, i) => job.memory.set(cell, y.values[i]));
    cellsOf(b).forEach((cell, i) => job.memory.set(cell, x.values[i]));
  }

  /** Does a `push` or a `pop`, if all is known and it succeeds. */
  #moveKnown({ kind, item, stack }: Kind<"push" | "pop">, here: Evaluator): boolean {
    const { memory, source: { typing } } = this.job, cell = knownCell(here.locate(stack));
    if (!cell) return false;
    const items = cell.value as Stack, held = typing.typeOf(cell.owner.declared);
    if (kind === "pop" && !items) return false;
    if (isWhole(item)) {
      const own = knownCell(here.locate(item));
      if (!own) return false;
      const type = typing.typeOf(own.owner.declared);
      if (kind === "pop" && !(own.value === 0 && fits(items!.top, type))) return false;
      memory.set(cell, kind === "pop" ? items!.rest : pushed(own.value as Integer, items));
      memory.set(own, kind === "pop" ? items!.top : 0);
      return true;
    }
    // The item may look at the stack, and then sees it without that item.
    const { mark } = memory;
    if (kind === "pop") memory.set(cell, items!.rest);
    const value = here.value(item, held) as Integer | undefined;
    if (value === undefined || (kind === "pop" && value !== items!.top)) {
      memory.undo(mark);
      return false;
    }
    if (kind === "push") memory.set(cell, pushed(value, items));
    return true;
  }

  #move(s: Kind<"push" | "pop">, here: Evaluator): void {
    const { job } = this, { typing } = job.source, stack = here.access(s.stack);
    if (!isWhole(s.item)) {
      const held = typing.typeOf(here.frame.scope.get(s.stack.name)!);
      return job.emit({ ...s, item: here.fill(s.item, held, true), stack });
    }
    const own = here.access(s.item), type = here.frame.scope.get(s.item.name)!.type as IntegerType;
    if (own.indices.length === 0) return job.emit({ ...s, item: own, stack });
    // A parameter has turned out to be a cell, and that would be copied instead of moved.
    job.emit(job.writer.withTemporary(type, (item) => {
      const swap: Statement = { kind: "swap", left: item, right: own, at: s.at };
      return [swap, { ...s, item, stack }, swap];
    }));
  }

  #print(s: Kind<"show" | "printf">, here: Evaluator): void {
    const { job } = this, { scope, parts: bound } = here.frame;
    if (s.variables.length === 0) return job.emit(s);
    const names = s.variables.map(({ name }) => name), parts = names.map((n) => bound.get(n)!);
    const known = parts.map(knownOf), isStack = names.map((n) => scope.get(n)!.type === "stack");
    if (!known.includes(undefined)) {
      const data = known.map((own) => dataOf(own!));
      const text = s.kind === "show"
        ? names.map((name, i) => printVariable(name, data[i], isStack[i])).join(", ")
        : splitFormat(s.text)
          .map((piece, i) => i % 2 ? printData(data[i >> 1], isStack[i >> 1]) : piece).join("");
      job.charge(text.length >> 4);
      return job.emit({ kind: "print", text, at: s.at });
    }
    const variables = parts.map((part) => job.writer.access(part));
    const isPlain = variables.every(({ name, indices }, i) =>
      indices.length === 0 && (s.kind === "printf" || name === names[i])
    );
    if (isPlain) return this.#showing(parts, { ...s, variables });
    // Only whole variables can be printed, and `show` tells their names. A procedure provides both.
    const distinct = [...new Set(names)];
    const name = this.#printers.getOrInsertComputed(s, () => {
      const name = job.procedureName(`${s.kind}_${distinct[0]}`);
      const parameters = distinct.map((own) => parameterLike(scope.get(own)!));
      const body = [{ ...s, variables: names.map((own) => variable(own)) }];
      job.procedures.set(name, { name, parameters, body });
      return name;
    });
    const args = distinct.map((own) => variables[names.indexOf(own)]);
    this.#showing(parts, { kind: "call", backward: false, name, args, at: s.at });
  }

  /** Writes a statement that only looks at some parts. Their known cells are set just for it. */
  #showing(parts: readonly Part[], s: Statement): void {
    const { job } = this, cells = [...new Set(parts.flatMap(cellsOf))];
    job.charge(cells.length);
    const setting = cells.flatMap((own) => own.value === undefined ? [] : job.writer.setting(own));
    for (const own of [...setting, s, ...invertStatements(setting)]) job.emit(own);
  }
}
