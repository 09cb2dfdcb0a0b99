import type { Origin, Place, Value } from "../../kit/mod.ts";

/** The prefix operators. */
export type UnaryOperator = "hd" | "tl" | "!";
/** The infix operators. */
export type BinaryOperator = "*" | "/" | "+" | "-" | "^" | "<" | ">" | "=" | "&&" | "||" | ".";

/** A constant. */
export type Constant = { readonly kind: "constant"; readonly value: Value };
/** A use of a variable. */
export type Variable = { readonly kind: "variable"; readonly name: string; readonly at?: Place };

/** An expression. */
export type Expression =
  | Constant
  | Variable
  | { readonly kind: "unary"; readonly operator: UnaryOperator; readonly operand: Expression }
  | {
    readonly kind: "binary";
    readonly operator: BinaryOperator;
    readonly left: Expression;
    readonly right: Expression;
  };

/** A pattern is an expression of variables, constants and pairs. */
export type Pattern =
  | Constant
  | Variable
  | {
    readonly kind: "binary";
    readonly operator: ".";
    readonly left: Pattern;
    readonly right: Pattern;
  };

/** Where a step or test came from. */
export interface Provenance {
  /** Its place in the text that a person wrote. */
  readonly at?: Place;
  /** In a residual: the static store that it was made under. */
  readonly origin?: Origin;
}

/** A step. */
export type Step =
  & Provenance
  & (
    | { readonly kind: "skip" }
    | { readonly kind: "assert"; readonly test: Expression }
    | {
      readonly kind: "update";
      readonly target: Variable;
      readonly operator: "+" | "-" | "^";
      readonly value: Expression;
    }
    | { readonly kind: "replace"; readonly left: Pattern; readonly right: Pattern }
  );

/** A come-from or a jump: they are mirror images. Without a test, `yes` and `no` are the same. */
export interface Link extends Provenance {
  /** The test of an `if` or `fi`. */
  readonly test: Expression | null;
  /** The index of the block at the other end if the test is true. */
  readonly yes: number;
  /** The same if it is false. */
  readonly no: number;
}

/** A block. Links hold indices, so a label is only a name for readers and may repeat. */
export interface Block extends Provenance {
  /** The printer makes it unique. In a residual, it is the source block's. */
  readonly label: string;
  /** `null` at the entry. */
  readonly from: Link | null;
  /** In order. */
  readonly steps: readonly Step[];
  /** `null` at the exit. */
  readonly jump: Link | null;
}

/** An ARL program. */
export interface Program {
  /** The variables that a run is given. */
  readonly inputs: readonly string[];
  /** The variables that a run returns. */
  readonly outputs: readonly string[];
  /** The variables that start and end as nil. */
  readonly temporaries: readonly string[];
  /** In any order. */
  readonly blocks: readonly Block[];
  /** The place of the declaration. */
  readonly at?: Place;
}

/** A program's first line. */
export type Declaration = Omit<Program, "blocks">;

export const KEYWORDS: ReadonlySet<string> = new Set(
  "assert else entry exit fi from goto hd if nil skip tl with".split(" "),
);

/** The words for a link that leads outside, to one block, and to one of two. */
export const LINKS = { from: ["entry", "from", "fi"], jump: ["exit", "goto", "if"] } as const;

/** Higher binds tighter. Prefix operators bind tighter still. */
export const PRECEDENCE: Readonly<Record<BinaryOperator, number>> = {
  "*": 5,
  "/": 5,
  "+": 4,
  "-": 4,
  "^": 4,
  "<": 3,
  ">": 3,
  "=": 3,
  "&&": 2,
  "||": 2,
  ".": 1,
};

export function constant(value: Value): Constant {
  return { kind: "constant", value };
}

export const NIL: Constant = constant(null);
export const TRUE: Constant = constant("true");

export function variable(name: string, at?: Place): Variable {
  return { kind: "variable", name, at };
}

export function unary(operator: UnaryOperator, operand: Expression): Expression {
  return { kind: "unary", operator, operand };
}

export function binary(operator: BinaryOperator, left: Expression, right: Expression): Expression {
  return { kind: "binary", operator, left, right };
}

export function pair(left: Pattern, right: Pattern): Pattern {
  return binary(".", left, right) as Pattern;
}

// Steps and links are built only here, so that V8 sees one shape of each.

export function assertion(test: Expression, at?: Place, origin?: Origin): Step {
  return { kind: "assert", test, at, origin };
}

export function update(
  target: Variable,
  operator: "+" | "-" | "^",
  value: Expression,
  at?: Place,
  origin?: Origin,
): Step {
  return { kind: "update", target, operator, value, at, origin };
}

export function replacement(left: Pattern, right: Pattern, at?: Place, origin?: Origin): Step {
  return { kind: "replace", left, right, at, origin };
}

export function link(
  test: Expression | null,
  yes: number,
  no: number,
  at?: Place,
  origin?: Origin,
): Link {
  return { test, yes, no, at, origin };
}

export function block(
  label: string,
  from: Link | null,
  steps: readonly Step[],
  jump: Link | null,
  at?: Place,
  origin?: Origin,
): Block {
  return { label, from, steps, jump, at, origin };
}
