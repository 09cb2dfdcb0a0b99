/** The program that is specialized, with all that can be worked out once for every store. */
import {
  type Access,
  arithmetic,
  type Body,
  type Constant,
  type Declaration,
  evaluate,
  expandIterate,
  type Expression,
  type Integer,
  invertStatements,
  type Iterate,
  literal,
  namesIn,
  type Numbers,
  type Operation,
  partsOf,
  type Procedure,
  type Program,
  rangeOf,
  type Reference,
  type Scope,
  type Statement,
  type Term,
  Typing,
  updating,
  variablesOf,
  walk,
  within,
} from "../mod.ts";

/** A number of more bits is left for the run to compute, under its limits. */
const MOST_BITS = 2 ** 16;
const HUGE = new RangeError("a huge number");
const ARITHMETIC = arithmetic((bits) => {
  if (bits > MOST_BITS) throw HUGE;
});

/** The result, unless the operation fails or is too large. Such an operation stays in the residual. */
export function compute(operation: Operation, operands: readonly Constant[]): Constant | undefined {
  try {
    return evaluate(operation, operands, ARITHMETIC);
  } catch (error) {
    if (error !== HUGE) throw error;
  }
}

export function fits(value: Integer, type: Numbers): boolean {
  const range = rangeOf(type);
  return !range || (value >= range[0] && value <= range[1]);
}

export class Source {
  readonly typing: Typing;
  readonly classic: boolean;
  readonly int: Numbers;
  /** The names of all variables. */
  readonly names = new Set<string>();
  readonly #terms = new Map<Numbers, Map<Expression, Term>>();
  readonly #references = new Map<Access, Reference>();
  readonly #reads = new WeakMap<Statement, Access[]>();
  readonly #updates = new Map<string, Operation>();
  readonly #inverses = new Map<Procedure, Body>();
  readonly #loops = new Map<Iterate, Statement>();
  readonly #globals = new Map<Procedure, readonly Declaration[]>();

  constructor(readonly program: Program) {
    this.typing = new Typing(program);
    this.classic = program.dialect === "classic";
    this.int = this.typing.numbers("int");
    for (const { name } of program.variables) this.names.add(name);
    for (const procedure of program.procedures) {
      for (const { name } of procedure.parameters) this.names.add(name);
      walk(program, procedure, (s) => {
        if (s.kind === "local") this.names.add(s.entry.name);
        if (s.kind === "iterate") this.names.add(s.counter.name);
      });
    }
  }

  term(e: Expression, context: Numbers, scope: Scope): Term {
    const terms = this.#terms.getOrInsertComputed(context, () => new Map());
    return terms.get(e) ?? terms.getOrInsert(e, this.typing.term(e, context, scope));
  }

  reference(access: Access, scope: Scope): Reference {
    return this.#references.getOrInsertComputed(access, () => this.typing.reference(access, scope));
  }

  /** All variables and cells that a statement names, those inside indices included. */
  accessesIn(s: Statement): Access[] {
    return this.#reads.getOrInsertComputed(
      s,
      () => within(partsOf(s)).filter((e) => e.kind === "variable"),
    );
  }

  updating(operator: "+" | "-" | "^", type: Numbers): Operation {
    return this.#updates.getOrInsertComputed(operator + type.name, () => updating(operator, type));
  }

  bodyOf(procedure: Procedure, backward: boolean): Body {
    if (!backward) return procedure.body;
    return this.#inverses.getOrInsertComputed(procedure, ({ body }) => invertStatements(body));
  }

  expanded(s: Iterate): Statement {
    return this.#loops.getOrInsertComputed(s, () => expandIterate(s, this.program));
  }

  /** What a call hands to a procedure. For a classic one, that is the globals that it may reach. */
  parametersOf(procedure: Procedure): readonly Declaration[] {
    if (!this.classic) return procedure.parameters;
    return this.#globals.getOrInsertComputed(procedure, () => {
      const reached = new Set([procedure]), names = new Set<string>();
      for (const own of reached) {
        walk(this.program, own, (s) => namesIn(partsOf(s)).forEach((name) => names.add(name)));
        for (const { callee } of this.typing.survey.links.get(own)!) reached.add(callee);
      }
      return variablesOf(this.program, procedure).filter(({ name }) => names.has(name));
    });
  }

  /** An index or a size. A modular `int` may be too narrow for it. */
  index(value: Integer): Expression {
    const operand = literal(value);
    if (fits(value, this.int)) return operand;
    return { kind: "cast", type: value < 0 ? "i64" : "u64", operand };
  }
}
