import type { Difference } from "../../kit/mod.ts";
import { excerptAt } from "../../statements/mod.ts";
import { linesOf } from "./print.ts";
import { surveyOf } from "./survey.ts";
import { variablesOf } from "./traverse.ts";
import type {
  Body,
  Declaration,
  Expression,
  Initializer,
  Procedure,
  Program,
  Statement,
} from "./tree.ts";

/** Renames the variables of one procedure by their order of declaration, and drops `skip`. */
class Renamer {
  readonly #locals = new Map<string, string>();

  constructor(
    readonly outer: ReadonlyMap<string, string>,
    readonly procedures: ReadonlyMap<string, string>,
    readonly keepNames: boolean,
  ) {}

  name(old: string): string {
    return this.keepNames ? old : this.#locals.get(old) ?? this.outer.get(old) ?? old;
  }

  expression = <E extends Initializer>(old: E): E => {
    const e: Initializer = old, rename = this.expression;
    if (e.kind === "binary") return { ...old, left: rename(e.left), right: rename(e.right) };
    if (e.kind === "cells") return { ...old, items: e.items.map(rename) };
    if ("operand" in e) return { ...old, operand: rename(e.operand) };
    if (!("name" in e)) return old;
    const indices = e.kind === "variable" && { indices: e.indices.map(rename) };
    return { ...old, name: this.name(e.name), ...indices };
  };

  declaration = (old: Declaration): Declaration => {
    const { name, sizes, value } = old;
    const isDefault = value?.kind === "nil" || (value?.kind === "number" && value.value === 0);
    return {
      ...old,
      name: this.name(name),
      sizes: sizes.map((size) => size && this.expression(size)),
      value: value && !isDefault ? this.expression(value) : undefined,
    };
  };

  body(body: Body): Body {
    return body.filter(({ kind }) => kind !== "skip").map((s) => this.#statement(s));
  }

  #with(local: Declaration, make: () => Statement): Statement {
    this.#locals.set(local.name, `v${this.outer.size + this.#locals.size + 1}`);
    const made = make();
    this.#locals.delete(local.name);
    return made;
  }

  #statement(s: Statement): Statement {
    const rename = this.expression;
    switch (s.kind) {
      case "if":
      case "from": {
        const [entry, exit] = [s.entry, s.exit].map(({ test, at }) => ({ test: rename(test), at }));
        return s.kind === "if"
          ? { ...s, entry, yes: this.body(s.yes), no: this.body(s.no), exit }
          : { ...s, entry, forth: this.body(s.forth), back: this.body(s.back), exit };
      }
      case "local":
        return this.#with(s.entry, () => {
          const [entry, exit] = [s.entry, s.exit].map(this.declaration);
          return { ...s, entry, body: this.body(s.body), exit };
        });
      case "iterate":
        return this.#with(s.counter, () => {
          const [start, step, end] = [s.start, s.step, s.end].map(rename<Expression>);
          const counter = this.declaration(s.counter);
          return { ...s, counter, start, step, end, body: this.body(s.body) };
        });
      case "call":
        return {
          ...s,
          name: this.procedures.get(s.name) ?? (this.keepNames ? s.name : "missing"),
          args: s.args.map(rename),
        };
      case "update":
        return { ...s, target: rename(s.target), value: rename(s.value) };
      case "swap":
        return { ...s, left: rename(s.left), right: rename(s.right) };
      case "push":
      case "pop":
        return { ...s, item: rename(s.item), stack: rename(s.stack) };
      case "assert":
        return { ...s, test: rename(s.test) };
      default:
        if ("variables" in s) return { ...s, variables: s.variables.map(rename) };
        return "target" in s ? { ...s, target: rename(s.target) } : s;
    }
  }
}

/**
 * The form that programs share which differ only in names, layout, `skip` and the order of their
 * procedures. The entry comes first and keeps its name, and the others follow as calls reach them.
 */
export function canonical(program: Program, keepNames = false): Program {
  const ordered = [...new Set([...surveyOf(program).live, ...program.procedures])];
  const kept = (name: string): boolean => keepNames || name === program.entry || name === "main";
  const prefix = /^p\d+$/.test(program.entry) ? "q" : "p";
  const names = new Map(ordered.map(({ name }, i) => [name, kept(name) ? name : prefix + i]));
  const renamerFor = (variables: readonly Declaration[]): Renamer =>
    new Renamer(new Map(variables.map(({ name }, i) => [name, `v${i + 1}`])), names, keepNames);
  const outermost = renamerFor(program.variables);
  const procedures = ordered.map((old): Procedure => {
    const own = variablesOf(program, old);
    const renamer = own === program.variables ? outermost : renamerFor(own);
    const parameters = old.parameters.map(renamer.declaration);
    return { ...old, name: names.get(old.name)!, parameters, body: renamer.body(old.body) };
  });
  return { ...program, variables: program.variables.map(outermost.declaration), procedures };
}

/** The first line at which two programs differ in canonical order, shown with their own names. */
export function difference(left: Program, right: Program): Difference | undefined {
  const [a, b] = [left, right].map((program) => linesOf(canonical(program)));
  const index = (a.length > b.length ? a : b).findIndex((_, i) => a[i]?.text !== b[i]?.text);
  if (index < 0) return undefined;
  const [these, those] = [left, right].map((program) => linesOf(canonical(program, true)));
  return [excerptAt(these, index), excerptAt(those, index)];
}
