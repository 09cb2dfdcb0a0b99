import type { Fault } from "./errors.ts";
import type { Limits } from "./limits.ts";
import type { Place, Source } from "./places.ts";
import type { Options } from "./plugin.ts";
import type { Family, Obstacle } from "./proofs.ts";
import type { TapeNotation } from "./tapes.ts";
import type { Notation } from "./values/print.ts";
import type { Store, Value } from "./values/value.ts";

/**
 * A programming language, with programs of type `P`. It may serve as the paper's L or R.
 * Five members are required; front ends offer the rest where a language has them.
 */
export interface Language<P = unknown> {
  /** Returns a well-formed program, or throws a `VolteError` with every fault. */
  parse(source: Source, format: string, limits: Limits): P;
  /** Text that `parse` reads back: in `format`, or else in the format that the program came from. */
  print(program: P, format?: string): string;
  /** Why a program is not well formed. This guards what plugins return. */
  check(program: P): Fault[];
  /** Runs a program. Only bad input throws: a failure or a limit is an outcome. */
  run(program: P, input: Store, limits: Limits, trace?: Tracer, streams?: Streams): Run;
  /** The form that textually equivalent programs share. With `keepNames`, only orders it. */
  canonical(program: P, keepNames?: boolean): P;

  // To show programs

  /** The first difference, if there is one. Without it, canonical texts are compared. */
  difference?(left: P, right: P): Difference | undefined;
  /** Blocks, rules or instructions. Without it, lines are counted. */
  size?(program: P): number;
  /** A few words on a well-formed program, such as "8 rules, 6 states". */
  summarize?(program: P): string;
  /** What is well formed but may not be meant, such as a rule that can never apply. */
  warnings?(program: P): Fault[];
  /** Present where programs need not be reversible: the places that lose information. */
  losses?(program: P, limits?: Limits): Fault[];
  /** Labels a residual's blocks as `name` does their origins. With `forget`, those may be dropped. */
  relabel?(program: P, name: (origin: Origin) => string, forget?: boolean): P;
  /** The transition diagram or control-flow graph. */
  diagram?(program: P): Diagram;
  /** A standalone ES module that exports the program and its inverse. */
  compile?(program: P): string;
  /** The mark that makes the rest of a line a comment. */
  readonly comment?: string;

  // To read and print inputs and outputs

  /** Its own notation for stores. Without it, they are `name = 'value`, with unsigned numbers. */
  readonly stores?: StoreNotation<P>;
  /** Present where programs work on tapes. */
  readonly tapes?: TapeNotation<P>;
  /** An input that is typed as a program's own file would give it; nothing if it is not. */
  readInput?(program: P, text: Source, limits: Limits): Store | undefined;

  // To be L in experiments, sweeps and proofs

  /** Inputs worth trying, those from the program's file first. */
  samples?(program: P, limits?: Limits): Store[];
  /** Whether its files hold no samples, so that its `samples` are only guesses. */
  readonly guessesSamples?: boolean;
  /** What is behind `run`, if no simulator is: the interpreter in L-int, or another one. */
  readonly runBy?: "interpreter" | "reference";
  /** Whether its programs must not fail, so that a failure on a sample is a mistake to report. */
  readonly total?: boolean;
  /** Makes programs for sweeps. */
  readonly generator?: ProgramGenerator<P>;
  /** The programs that a proof is about, where each is a list, or why there are none. */
  family?(width?: number): Family<P> | Obstacle;
  /** The options of the language, and the width, under which the family has this program. */
  shapeOf?(program: P): { readonly options?: Options; readonly width?: number };
}

/** A store, and where its text binds each name. */
export interface Bindings {
  /** The values. */
  readonly store: Store;
  /** Faults that name a variable are shown at its place. */
  readonly places: ReadonlyMap<string, Place>;
}

/** Stores as the users of a language write and read them. */
export interface StoreNotation<P = unknown> {
  /** Reads a store for a program, or throws a `VolteError`. It may give only some inputs. */
  parse(source: Source, limits: Limits, program: P): Bindings;
  /** Text that `parse` reads back, with a line for each variable. */
  print(store: Store, notation: Notation, program: P): string;
}

/** Is told the moments of a run. */
export interface Tracer<M extends Moment = Moment> {
  /** Takes one moment. */
  (moment: M): void;
  /** The first step that it cares for. A language may run at full speed until there. */
  readonly from?: number;
  /** Whether it also wants a moment for each test and jump, and for the line at which a run fails. */
  readonly control?: boolean;
}

/** Where a running program prints, and what it reads. */
export interface Streams {
  /** Takes each text at once. Without it, the run keeps them as `printed`, up to the file limit. */
  print?(text: string): void;
  /** The next line of input, or nothing at its end. */
  read?(): string | undefined;
}

/** How a run ended, and what it cost. */
export interface Run {
  /** `halted` is success. Any word but that and `limit` is a way to fail, such as `failed`. */
  readonly outcome: string;
  /** Empty unless the run halted. */
  readonly output: Store;
  /** Steps or rules that were executed. */
  readonly steps: number;
  /** Jumps that were taken, in a language that has them. */
  readonly jumps: number;
  /** What the program printed, however the run ended, unless `Streams` took it. */
  readonly printed?: string;
  /** Why the run did not halt. */
  readonly fault?: Fault;
  /** The variables of a run that failed, as they then were. */
  readonly variables?: Store;
  /** The step or test that failed, as text. */
  readonly action?: string;
  /** What the user should know of a run that halted, such as the state that it ended in. */
  readonly note?: Fault;
}

/** A run between two steps. */
export interface Moment {
  /** Steps so far. */
  readonly steps: number;
  /** The current block or state. */
  readonly label: string;
  /** The step or rule that was just executed, as text; empty at the start. */
  readonly action: string;
  /** Where the action stands in the source. */
  readonly at?: Place;
  /** The variables, in a language that has them. */
  readonly store?: Store;
  /** At the start: all variables, if later stores have others than this one. */
  readonly variables?: readonly string[];
  /** If the action is a test or an assertion: the variables that it looked at. */
  readonly tested?: readonly string[];
  /** What a test found, and where control went or came from. */
  readonly result?: string;
  /** Whether the run fails at this action. */
  readonly failed?: boolean;
}

/** The static store under which a piece of a residual was made. */
export interface Origin {
  /** The static variables. */
  readonly names: readonly string[];
  /** Their values, in the same order. */
  readonly values: readonly Value[];
}

/** One side of a difference. */
export interface Excerpt {
  /** The lines around it. */
  readonly lines: readonly string[];
  /** The index of the line that differs. */
  readonly line: number;
  /** On the left side: what the whole difference comes to, if that can be said. */
  readonly summary?: string;
  /** The source that the line came from. */
  readonly at?: Place;
  /** The static store that it was made under. */
  readonly origin?: Origin;
}

/** The first place at which two programs differ. */
export type Difference = readonly [left: Excerpt, right: Excerpt];

/** A directed graph to draw. Every label is plain text. */
export interface Diagram {
  /** States are drawn round, blocks square. */
  readonly shape: "state" | "block";
  /** Edges refer to these by index. */
  readonly nodes: readonly { label: string; start?: boolean; final?: boolean }[];
  /** In the order of the program. */
  readonly edges: readonly { from: number; to: number; label: string }[];
}

/** Makes well-formed programs. `size` counts their parts, such as states or instructions. */
export interface ProgramGenerator<P> {
  /** What `width` counts, such as "symbols", if programs have this second measure. */
  readonly width?: string;
  /** The size to take where none is asked for, if there is a natural one. */
  readonly size?: number;
  /** Draws a program of up to this size. `below(n)` gives a random integer from 0 to n − 1. */
  random(size: number, width: number, below: (n: number) => number): P;
  /** The same, for a program that halts on the first of its `samples`. */
  halting?(size: number, width: number, below: (n: number) => number): P;
  /** Every program of this size, in a fixed order with random access. */
  space?(size: number, width: number): { count: number; at(index: number): P };
  /** Slightly smaller well-formed programs. */
  shrink?(program: P): Iterable<P>;
}
