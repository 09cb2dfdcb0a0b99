import type { Fault, Place, Source } from "./errors.ts";
import type { Limits } from "./limits.ts";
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
  /** Runs a program. Only bad input throws: a failure or a spent limit is an outcome. */
  run(program: P, input: Store, limits: Limits, trace?: (moment: Moment) => void): Run;
  /** The form that textually equivalent programs share. With `keepNames`, only orders it. */
  canonical(program: P, keepNames?: boolean): P;

  /** The first difference, if there is one. Without it, canonical texts are compared. */
  difference?(left: P, right: P): Difference | undefined;
  /** Blocks, rules or instructions. Without it, lines are counted. */
  size?(program: P): number;
  /** A few words on a well-formed program, such as "8 rules, 6 states". */
  summarize?(program: P): string;
  /** Inputs worth trying, those from the program's file first. */
  samples?(program: P): Store[];
  /** Present where programs are machines with tapes. */
  readonly tapes?: TapeNotation<P>;
  /** Gives a residual's blocks the labels that `name` finds for their origins. */
  relabel?(program: P, name: (origin: Origin) => string): P;
  /** The transition diagram or control-flow graph. */
  diagram?(program: P): Diagram;
  /** A standalone ES module that exports the program and its inverse. */
  compile?(program: P): string;
  /** Makes programs for sweeps. */
  readonly generator?: ProgramGenerator<P>;
  /** Present where programs need not be reversible: the ways to make them so. */
  readonly reversal?: Reversal<P>;
}

/** Tapes as people type and read them. */
export interface TapeNotation<P> {
  /** The input for these texts, one a tape. With no text, it is the file's own. */
  input(program: P, texts: readonly Source[]): Store;
  /** An input or output as texts that `input` reads back. */
  print(store: Store): string[];
}

/** How a run ended, and what it cost. */
export interface Run {
  /** `halted` is success. `stuck` and `misplaced` are the ways in which a machine fails. */
  readonly outcome: "halted" | "failed" | "stuck" | "misplaced" | "limit";
  /** Empty unless the run halted. */
  readonly output: Store;
  /** Steps or rules that were executed. */
  readonly steps: number;
  /** Jumps that were taken, in a language that has them. */
  readonly jumps: number;
  /** The state in which it stopped, for a machine that may halt in several. */
  readonly state?: string;
  /** Why the run did not halt. */
  readonly fault?: Fault;
  /** A machine's tapes at the end, whatever the outcome. */
  readonly tapes?: readonly (readonly string[])[];
}

/** A run between two steps. */
export interface Moment {
  /** Steps so far. */
  readonly steps: number;
  /** The current block or state. */
  readonly label: string;
  /** The step or rule that was just executed, as text; empty at the start. */
  readonly action: string;
  /** The variables, in a language that has them. */
  readonly store?: Store;
  /** The tapes, in a language that has them. */
  readonly tapes?: readonly TapeView[];
}

/** The cells near a head, less the blanks at both ends. Positions count from where it started. */
export interface TapeView {
  /** The position of the first cell. */
  readonly first: number;
  /** The position of the head. */
  readonly head: number;
  /** The symbols; a blank is the empty string. */
  readonly cells: readonly string[];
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

/** Makes well-formed programs with some number of states, and symbols or counters. */
export interface ProgramGenerator<P> {
  /** Draws a program of up to this size. `below(n)` gives a random integer from 0 to n − 1. */
  random(states: number, symbols: number, below: (n: number) => number): P;
  /** Every program of this size, in a fixed order with random access. */
  space?(states: number, symbols: number): { count: number; at(index: number): P };
  /** Slightly smaller well-formed programs. */
  shrink?(program: P): Iterable<P>;
}

/** The ways from a language that may lose information to a reversible one. */
export interface Reversal<P> {
  /** The name of the reversible language. */
  readonly language: string;
  /** The rules that lose information; none if the program is reversible. */
  losses(program: P): Fault[];
  /** Rule by rule. Throws a `VolteError` that says why, if the result would not be well formed. */
  translate(program: P, alphabet: readonly string[]): unknown;
  /** By keeping a history, which always works. */
  embed(program: P, alphabet: readonly string[], limits: Limits): unknown;
  /** An input of the program as its embedding takes it. */
  embedInput(program: P, input: Store): Store;
  /** What a user of an embedding must know. */
  readonly note: string;
}
