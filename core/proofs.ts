/** A prover's contract, and what the other plugins must declare for it to reason about them. */
import type { Setup } from "./config/setup.ts";
import type { Fault } from "./errors.ts";
import type { Limits } from "./limits.ts";
import type { Store, Value } from "./values/value.ts";

/** What a name is, where it cannot be both. */
export type Sort = "atom" | "number";

/** A kind of rule. Its rules, of type `R`, differ only in their names, which are atoms or numbers. */
export interface RuleKind<R = unknown> {
  /** What people call it, such as "left". */
  readonly name: string;
  /** How many names a rule has. Taken as a program's ends, its first ones make that program use it. */
  readonly names: number;
  /** The sort of each name, if they have sorts. */
  readonly sorts?: readonly Sort[];
  /** Each pair says that in a well-formed program, the name at one index is not the end at the other. */
  readonly apart: readonly (readonly [name: number, end: number])[];
  /** The rule with these names. */
  rule(names: readonly Value[]): R;
}

/** Programs that are stores. Their rules are values, and are called instructions. */
export interface Listing {
  /** The variable that lists the instructions. */
  readonly variable: string;
  /** A program's other variables, which are the same in all. */
  readonly fixed: Store;
  /** Whether the list may be empty. */
  readonly empty: boolean;
  /** The generator's size for programs of a few dozen instructions. */
  readonly size: number;
}

/** All programs of one shape, such as a number of tapes. Each is some names and a list of rules. */
export interface Family<P = unknown, R = unknown> {
  /** What its programs are called, such as "machines of 2 tapes". */
  readonly name: string;
  /** The generator's `width` for its programs, if that is part of their shape. */
  readonly width?: number;
  /** How many names a program has besides its rules, such as a start and a final state. */
  readonly ends: number;
  /** Present where its programs are lists of instructions. They have no ends. */
  readonly listing?: Listing;
  /** Every kind of rule. */
  kinds(): Iterable<RuleKind<R>>;
  /** The program of these parts, well formed or not. */
  program(ends: readonly Value[], rules: readonly R[]): P;
}

/** What an inverter does that takes each rule alone, and never looks at a name. */
export interface Inversion<R = unknown> {
  /** The inverse program's ends. */
  ends(ends: readonly Value[]): readonly Value[];
  /** The inverse of a rule. */
  rule(rule: R): R;
  /** Whether it lists the inverted rules from last to first, and not as they came. */
  readonly reverses: boolean;
}

/** What a family's programs and their parts are called. */
export function nounsOf({ listing }: Family): { program: string; part: string } {
  return listing
    ? { program: "program", part: "instruction" }
    : { program: "machine", part: "rule" };
}

/** The program of one rule. Unless it is given other `ends`, it uses that rule. */
export function programOfOne(
  family: Family,
  kind: RuleKind,
  names: readonly Value[],
  ends: readonly Value[] = names.slice(0, family.ends),
): unknown {
  return family.program(ends, [kind.rule(names.slice(0, kind.names))]);
}

/** What a prover is asked. */
export interface ProofTask {
  /** The six choices. */
  readonly setup: Setup;
  /** The programs of L. */
  readonly family: Family;
  /** The limits, of which memory and progress concern the prover. */
  readonly limits: Limits;
  /** The most cases that it may make. */
  readonly maxCases: number;
  /** The cases of a saved proof. It must follow these, all of them, and no others. */
  readonly saved?: ReadonlySet<string>;
  /** Is told, now and then, how many cases are done and how many are known. */
  readonly progress?: (done: number, known: number) => void;
}

/** A proof of equation (1) for a whole family. */
export interface Proof {
  /** The closed set of cases, as texts. Those about the inverter's program come first. */
  readonly cases: readonly string[];
  /** The labels of the blocks of int and of int⁻¹ that leave the same text in the residuals. */
  readonly mirror: readonly (readonly [int: string, inverse: string])[];
  /** Whether inverting twice gives each program back, so that equation (2) follows. */
  readonly alternative: boolean;
  /** Names that the interpreter refuses. Programs that use one are not covered. */
  readonly excluded: readonly Value[];
  /** Whether the equation holds only because no residual reaches its exit. */
  readonly trivial: boolean;
}

/** Why there is no proof. */
export interface Obstacle {
  /** The lines or the plugin that stopped the prover. */
  readonly faults: readonly Fault[];
  /** Programs on which the experiment may differ, small ones first. They need not be well formed. */
  readonly suspects?: Iterable<unknown>;
  /** The size of the programs that a sweep should try instead. */
  readonly size?: number;
}

/** Proves equation (1) for all programs at once. */
export interface Prover {
  /** A proof, or what stands in its way. */
  prove(task: ProofTask): Proof | Obstacle;
}
