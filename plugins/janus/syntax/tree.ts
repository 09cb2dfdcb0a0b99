/** Programs of Janus, in both dialects. */
import type { Fault, Place } from "../../kit/mod.ts";
import type * as shared from "../../statements/mod.ts";

/** A `number` within ±(2^53 − 1), and a `bigint` beyond. */
export type Integer = number | bigint;

/** `current` has types and parameters. `classic` has global variables of 32 bits. */
export type Dialect = "current" | "classic";

/** The name of a type of integers. */
export type IntegerType = "int" | "i8" | "i16" | "i32" | "i64" | "u8" | "u16" | "u32" | "u64";

/** What stands somewhere in a text. */
export interface Placed {
  /** Where it was written. */
  readonly at?: Place;
}

/** A variable, or with indices a cell or a row of an array. */
export type Access = Placed & {
  readonly kind: "variable";
  readonly name: string;
  readonly indices: readonly Expression[];
};

/** An expression. An operator is a key of `OPERATORS`, and `-x` is classic only. */
export type Expression =
  | Access
  | Placed
    & (
      | { readonly kind: "number"; readonly value: Integer }
      | { readonly kind: "boolean"; readonly value: boolean }
      | { readonly kind: "nil" }
      | { readonly kind: "size" | "top" | "empty"; readonly name: string }
      | { readonly kind: "unary"; readonly operator: "!" | "~" | "-"; readonly operand: Expression }
      | { readonly kind: "cast"; readonly type: IntegerType; readonly operand: Expression }
      | {
        readonly kind: "binary";
        readonly operator: string;
        readonly left: Expression;
        readonly right: Expression;
      }
    );

/** A declared value. Cells that braces leave out are 0. */
export type Initializer =
  | Expression
  | Placed & { readonly kind: "cells"; readonly items: readonly Initializer[] };

/** A variable of `main`, a global, a parameter, or one end of a local variable. */
export interface Declaration extends Placed {
  /** An `ancilla` must end as it began, and a `constant` may not change at all. */
  readonly mode?: "ancilla" | "constant";
  /** For an array, the type of its cells. */
  readonly type: IntegerType | "stack";
  /** Its name. */
  readonly name: string;
  /** One for each dimension, and missing where the brackets are empty. */
  readonly sizes: readonly (Expression | undefined)[];
  /** Without it, the variable is 0 or nil. */
  readonly value?: Initializer;
}

/** `iterate counter = start by step to end`, which runs until the counter is `end + step`. */
export type Iterate = Placed & {
  readonly kind: "iterate";
  readonly counter: Declaration;
  readonly start: Expression;
  readonly step: Expression;
  readonly end: Expression;
  readonly body: Body;
};

/**
 * The statements that Janus adds to the shared ones. `push` and `pop` move a variable's value; any
 * other `item` is copied onto the stack, or compared with its top.
 */
export type Step =
  | Iterate
  | Placed
    & (
      | {
        readonly kind: "update";
        readonly operator: "+" | "-" | "^";
        readonly target: Access;
        readonly value: Expression;
      }
      | { readonly kind: "swap"; readonly left: Access; readonly right: Access }
      | { readonly kind: "push" | "pop"; readonly item: Expression; readonly stack: Access }
      | { readonly kind: "assert"; readonly test: Expression }
      | { readonly kind: "error" | "print"; readonly text: string }
      | { readonly kind: "printf"; readonly text: string; readonly variables: readonly Access[] }
      | { readonly kind: "show"; readonly variables: readonly Access[] }
      | { readonly kind: "read" | "write"; readonly target: Access }
      | { readonly kind: "skip" }
    );

/** What Janus brings to the shared statements. */
export interface Parts {
  /** Its own statements. */
  readonly step: Step;
  /** Its expressions. */
  readonly expression: Expression;
  /** The ends of a local variable. */
  readonly declaration: Declaration;
  /** A parameter has no value. */
  readonly parameter: Declaration;
}

/** Any statement. */
export type Statement = shared.Statement<Parts>;
/** Statements in order. */
export type Body = shared.Body<Parts>;
/** A `call` or an `uncall`. */
export type Call = shared.Call<Parts>;
/** A procedure. */
export type Procedure = shared.Procedure<Parts>;

/** What a program's text leaves open. */
export interface Settings {
  /** The procedure that a run starts in. */
  readonly entry: string;
  /** If set, `int` wraps as a signed number of so many bits. */
  readonly bits?: number;
  /** If set, `int` is the field of this prime. */
  readonly prime?: number;
}

/** A program. */
export interface Program extends Settings, Placed {
  /** The dialect that it is written and run in. */
  readonly dialect: Dialect;
  /** The variables of `main`, or in the classic dialect those of all procedures. */
  readonly variables: readonly Declaration[];
  /** In the order of the text, `main` included. */
  readonly procedures: readonly Procedure[];
  /** What the parser passed over. */
  readonly notes?: readonly Fault[];
}

/** A whole variable. */
export function variable(name: string, at?: Place): Access {
  return { kind: "variable", name, indices: [], at };
}

/** A literal. */
export function literal(value: Integer, at?: Place): Expression {
  return { kind: "number", value, at };
}

/** `left operator right`. */
export function binary(
  operator: string,
  left: Expression,
  right: Expression,
  at?: Place,
): Expression {
  return { kind: "binary", operator, left, right, at };
}

/** Whether an expression is a variable without indices. */
export function isWhole(expression: Initializer): expression is Access & { indices: [] } {
  return expression.kind === "variable" && expression.indices.length === 0;
}
