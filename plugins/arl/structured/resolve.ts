/** Finds out which variable each name stands for. */
import { isShared } from "../../statements/mod.ts";
import {
  declared,
  eachLeaf,
  type Expression,
  mapStep,
  type Report,
  substitute,
  type Variable,
  variable,
  variablesOf,
} from "../mod.ts";
import type { Binding, Body, Call, Case, Procedure, Statement, Structured } from "./tree.ts";

/** What things are to be called. */
export interface Naming {
  /** Is asked at each use of a declared variable. */
  declared(name: string): string;
  /** Is asked once for each parameter, local variable and variable of a case. */
  own(name: string, procedure: string): string;
  procedure(name: string): string;
  /** Puts the cases of a match in order. */
  cases(cases: readonly Case[]): readonly Case[];
}

/** Every name stays. */
export const AS_WRITTEN: Naming = {
  declared: (name) => name,
  own: (name) => name,
  procedure: (name) => name,
  cases: (cases) => cases,
};

/** A procedure under new names, and what it holds. */
export interface Resolved extends Procedure {
  readonly calls: readonly Call[];
  /** The declared variables that it names. */
  readonly globals: ReadonlySet<string>;
  /** Its statements, variables and constants. */
  readonly size: number;
}

/** Returns a maker of names that differ from each other and from the declared ones. */
export function uniqueNames(program: Structured): (wish: string, prefix?: string) => string {
  const taken = new Set(declared(program)), counts = new Map<string, number>();
  return (wish, prefix) => {
    const stem = prefix && taken.has(wish) ? `${prefix}_${wish}` : wish;
    let name = stem, count = counts.get(stem) ?? 1;
    while (taken.has(name)) name = `${stem}_${++count}`;
    counts.set(stem, count);
    taken.add(name);
    return name;
  };
}

export class Resolver {
  readonly #declared: ReadonlySet<string>;
  readonly #scope = new Map<string, string | undefined>();
  #found = { name: "", calls: [] as Call[], globals: new Set<string>(), size: 0 };

  constructor(program: Structured, readonly naming: Naming, readonly report?: Report) {
    this.#declared = new Set(declared(program));
  }

  procedure({ name, parameters, body, at }: Procedure): Resolved {
    const found = this.#found = { name, calls: [], globals: new Set(), size: 0 };
    const procedure = this.#within(parameters.map(({ name }) => name), () => ({
      parameters: parameters.map((parameter) => this.#variable(parameter)),
      body: this.#body(body),
    }));
    return { ...found, ...procedure, name: this.naming.procedure(name), at };
  }

  /** Does some work with more variables in scope. They hide others of the same names. */
  #within<T>(names: readonly string[], work: (own: string[]) => T): T {
    const hidden = names.map((name) => this.#scope.get(name));
    const own = names.map((name) => this.naming.own(name, this.#found.name));
    names.forEach((name, i) => this.#scope.set(name, own[i]));
    const result = work(own);
    names.forEach((name, i) => this.#scope.set(name, hidden[i]));
    return result;
  }

  #variable({ name, at }: Variable): Variable {
    const own = this.#scope.get(name);
    if (own !== undefined) return variable(own, at);
    if (this.#declared.has(name)) this.#found.globals.add(name);
    else {
      const hint = "Make it a local variable or a parameter, or add it to the first line.";
      this.report?.(`${name} is not declared`, at, hint);
    }
    return variable(this.naming.declared(name), at);
  }

  readonly #part = <E extends Expression>(part: E): E => {
    eachLeaf(part, () => this.#found.size++);
    return substitute(part, (leaf) => this.#variable(leaf)) as E;
  };

  #body(body: Body): Body {
    this.#found.size += body.length;
    return body.map((statement) => this.#statement(statement));
  }

  #statement(s: Statement): Statement {
    const part = this.#part;
    if (!isShared(s)) {
      if (s.kind !== "match") return mapStep(s, part);
      const subject = part(s.subject);
      return { ...s, subject, cases: this.naming.cases(s.cases).map((own) => this.#case(own)) };
    }
    if (s.kind === "call") {
      const call = { ...s, name: this.naming.procedure(s.name), args: s.args.map(part) };
      this.#found.calls.push(call);
      return call;
    }
    if (s.kind === "local") {
      const { name } = s.entry.variable;
      const bind = (binding: Binding): Binding => ({
        variable: this.#variable(variable(name, binding.variable.at)),
        value: part(binding.value),
        at: binding.at,
      });
      return this.#within([name], () => ({
        ...s,
        entry: bind(s.entry),
        body: this.#body(s.body),
        exit: bind(s.exit),
      }));
    }
    const entry = { ...s.entry, test: part(s.entry.test) };
    const inside = s.kind === "if"
      ? { ...s, yes: this.#body(s.yes), no: this.#body(s.no) }
      : { ...s, forth: this.#body(s.forth), back: this.#body(s.back) };
    return { ...inside, entry, exit: { ...s.exit, test: part(s.exit.test) } };
  }

  #case({ entry, body, exit }: Case): Case {
    const names = [...new Set(variablesOf(entry.pattern, exit.pattern))]
      .filter((name) => this.#scope.get(name) === undefined && !this.#declared.has(name));
    return this.#within(names, (own) => ({
      entry: { ...entry, pattern: this.#part(entry.pattern) },
      body: this.#body(body),
      exit: { ...exit, pattern: this.#part(exit.pattern) },
      own,
    }));
  }
}

/** The procedures by name, with a name of its own for each variable. */
export function resolve(
  program: Structured,
  own: Naming["own"] = uniqueNames(program),
  report?: Report,
): Map<string, Resolved> {
  const resolver = new Resolver(program, { ...AS_WRITTEN, own }, report);
  return new Map(program.procedures.map((p) => [p.name, resolver.procedure(p)]));
}
