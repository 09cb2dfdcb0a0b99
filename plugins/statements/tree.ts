import type { Place } from "../kit/mod.ts";

/** The types that a language brings. */
export interface Parts {
  /** Its own statements, which may hold others. No kind is `if`, `from`, `local` or `call`. */
  readonly step: { readonly kind: string; readonly at?: Place };
  /** A test or an argument. */
  readonly expression: unknown;
  /** What follows `local` or `delocal`. */
  readonly declaration: { readonly at?: Place };
  /** A procedure's parameter. */
  readonly parameter: unknown;
}

/** A test or an assertion: inversion exchanges them, and each keeps its place. */
export interface Condition<P extends Parts> {
  /** What is asked. */
  readonly test: P["expression"];
  /** The keyword before it. */
  readonly at?: Place;
}

/** `if entry then yes else no fi exit`. */
export interface If<P extends Parts> {
  /** Tells it from other statements. */
  readonly kind: "if";
  /** Chooses the arm. */
  readonly entry: Condition<P>;
  /** The arm after `then`. */
  readonly yes: Body<P>;
  /** The arm after `else`. */
  readonly no: Body<P>;
  /** Must be true exactly after `yes`. */
  readonly exit: Condition<P>;
}

/** `from entry do forth loop back until exit`. */
export interface From<P extends Parts> {
  /** Tells it from other statements. */
  readonly kind: "from";
  /** Must be true on entering, and false on each return. */
  readonly entry: Condition<P>;
  /** Runs before `exit` is asked. */
  readonly forth: Body<P>;
  /** Runs if `exit` was false. */
  readonly back: Body<P>;
  /** Ends the loop. */
  readonly exit: Condition<P>;
}

/** `local entry body delocal exit`. */
export interface Local<P extends Parts> {
  /** Tells it from other statements. */
  readonly kind: "local";
  /** The variable and its first value. */
  readonly entry: P["declaration"];
  /** Its scope. */
  readonly body: Body<P>;
  /** The variable and its last value. The language checks that it is the same one. */
  readonly exit: P["declaration"];
}

/** `call name(args)` or `uncall name(args)`. */
export interface Call<P extends Parts> {
  /** Tells it from other statements. */
  readonly kind: "call";
  /** Whether it is an `uncall`. */
  readonly backward: boolean;
  /** The procedure. */
  readonly name: string;
  /** In order. */
  readonly args: readonly P["expression"][];
  /** The keyword. */
  readonly at?: Place;
}

/** A statement that all these languages share. */
export type Shared<P extends Parts> = If<P> | From<P> | Local<P> | Call<P>;
/** Any statement. */
export type Statement<P extends Parts> = Shared<P> | P["step"];
/** Statements in order. */
export type Body<P extends Parts> = readonly Statement<P>[];

/** A procedure. */
export interface Procedure<P extends Parts> {
  /** What calls name. */
  readonly name: string;
  /** In order. */
  readonly parameters: readonly P["parameter"][];
  /** What it does. */
  readonly body: Body<P>;
  /** The word `procedure`. */
  readonly at?: Place;
}

/** Whether a statement is not the language's own. */
export function isShared<P extends Parts>(statement: Statement<P>): statement is Shared<P> {
  const { kind } = statement;
  return kind === "if" || kind === "from" || kind === "local" || kind === "call";
}

/** The statements directly inside a shared one. */
export function bodiesOf<P extends Parts>(statement: Shared<P>): Body<P>[] {
  switch (statement.kind) {
    case "if":
      return [statement.yes, statement.no];
    case "from":
      return [statement.forth, statement.back];
    case "local":
      return [statement.body];
    case "call":
      return [];
  }
}
