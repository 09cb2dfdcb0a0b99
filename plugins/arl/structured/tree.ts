import { equal, isPair, type Place, type Value } from "../../kit/mod.ts";
import type * as shared from "../../statements/mod.ts";
import { bodiesOf, isShared } from "../../statements/mod.ts";
import {
  type Declaration,
  eachLeaf,
  type Expression,
  type Pattern,
  type Step,
  type Variable,
} from "../mod.ts";

/** What follows `local` or `delocal`. */
export interface Binding {
  /** The local variable. */
  readonly variable: Variable;
  /** Its first or last value. */
  readonly value: Expression;
  /** The keyword. */
  readonly at?: Place;
}

/** What follows `case` or `yield`. */
export interface Side {
  /** Lists are pairs here. */
  readonly pattern: Pattern;
  /** The keyword. */
  readonly at?: Place;
}

/** One case of a `match`. Without a `yield`, its two sides are the same. */
export interface Case {
  /** Takes the variable apart. */
  readonly entry: Side;
  /** Runs in between. */
  readonly body: Body;
  /** Builds the variable again. */
  readonly exit: Side;
  /** Once names are resolved: the variables that belong to this case. */
  readonly own?: readonly string[];
}

/** `match subject cases end`. */
export interface Match {
  /** Tells it from other statements. */
  readonly kind: "match";
  /** The variable that is taken apart. */
  readonly subject: Variable;
  /** One or more. */
  readonly cases: readonly Case[];
  /** The keyword. */
  readonly at?: Place;
}

/** What structured ARL brings to the shared statements. */
export interface Parts {
  /** ARL's steps, and `match`. */
  readonly step: Step | Match;
  /** ARL's. */
  readonly expression: Expression;
  /** `name = value`. */
  readonly declaration: Binding;
  /** A name. */
  readonly parameter: Variable;
}

/** Any statement. */
export type Statement = shared.Statement<Parts>;
/** Statements in order. */
export type Body = shared.Body<Parts>;
/** A `call` or an `uncall`. */
export type Call = shared.Call<Parts>;
/** A procedure. */
export type Procedure = shared.Procedure<Parts>;

/** A program of structured ARL. */
export interface Structured extends Declaration {
  /** A run starts in the one that is named `main`. */
  readonly procedures: readonly Procedure[];
  /** Whether it is the inverse of the text that its places lie in. */
  readonly backward?: boolean;
  /** Whether it is printed with the comments of that text. */
  readonly commented?: boolean;
}

/** The statements directly inside one. */
export function bodiesIn(statement: Statement): Body[] {
  if (isShared(statement)) return bodiesOf(statement);
  return statement.kind === "match" ? statement.cases.map(({ body }) => body) : [];
}

export function variablesIn(parts: readonly Expression[]): Variable[] {
  const found: Variable[] = [];
  for (const part of parts) eachLeaf(part, (leaf) => leaf.kind === "variable" && found.push(leaf));
  return found;
}

/** What chooses a case: a whole constant, or the constant at the head of a pair. */
export interface Key {
  readonly value: Value;
  readonly isHead: boolean;
}

export function keyOf(pattern: Pattern): Key | undefined {
  const part = pattern.kind === "binary" ? pattern.left : pattern;
  return part.kind === "constant" ? { value: part.value, isHead: part !== pattern } : undefined;
}

export function hasKey(value: Value, key: Key): boolean {
  return key.isHead ? isPair(value) && equal(value.hd, key.value) : equal(value, key.value);
}
