import type { Resolved } from "./config/slots.ts";
import type { Fault } from "./errors.ts";
import type { Origin } from "./language.ts";
import type { Limits } from "./limits.ts";
import type { Place, Source } from "./places.ts";
import type { Inversion } from "./proofs.ts";
import type { Store } from "./values/value.ts";

/** The paper's L-inv or R-inv. */
export interface Inverter<P = unknown> {
  /** A well-formed program that computes the inverse function. */
  invert(program: P, limits?: Limits): P;
  /** For a proof: what it does to each rule. This is taken on trust. */
  readonly inversion?: Inversion;
  /** For a proof about lists of instructions: the program of R that `invert` runs. */
  readonly program?: unknown;
  /** Where a program is a store: the variables that make it up. The others are a sample. */
  readonly variables?: readonly string[];
}

/** The paper's L-int: it runs programs of type `L` and is a program of type `R`. */
export interface Interpreter<L = unknown, R = unknown> {
  /**
   * The interpreter for this program's shape, such as its width, but never its rules.
   * Return the same object for the same shape: what is built from it is then built once.
   */
  programFor(program: L): R;
  /** The program as the interpreter's static input, which it also returns unchanged. */
  encode(program: L): Store;
  /** An input of the program as the interpreter's. Without it, they are the same. */
  encodeInput?(program: L, input: Store): Store;
  /** The same for an output. Without it, outputs are encoded as inputs are. */
  encodeOutput?(program: L, output: Store): Store;
  /** A static store for a program, in L's terms. `backward` is set for the inverse interpreter. */
  describe?(origin: Origin & { readonly program: L }, backward: boolean): Description;
  /**
   * For a proof: the input that lists the rules in their order, each encoded alone. The others
   * depend on the program's ends, and no name is looked at but to refuse it.
   */
  readonly ruleList?: string;
  /** For a proof about lists of instructions: whether it takes their variables as they are. */
  readonly verbatim?: boolean;
}

/** What a piece of a residual serves: as a label, and in words. */
export type Description = { readonly label: string; readonly text: string };

/** The paper's R-spec. */
export interface Specializer<P = unknown> {
  /** Does all the work that needs only the names of the `given` inputs. `dynamic` forces others. */
  generate(
    program: P,
    given: readonly string[],
    dynamic?: readonly string[],
  ): GeneratingExtension<P>;
  /** Tells the static and dynamic parts apart, as `generate` would. */
  annotate?(program: P, given: readonly string[], dynamic?: readonly string[]): Annotation;
  /** What `generate` makes, as a standalone ES module. */
  compile?(program: P, given: readonly string[], dynamic?: readonly string[]): Promise<string>;
}

/** Makes a residual from the static inputs. For an interpreter, it is a compiler. */
export type GeneratingExtension<P = unknown> = (store: Store, limits?: Limits) => Residual<P>;

/** With its static output, it computes the same partial function as the source. */
export interface Residual<P = unknown> {
  /** It takes the inputs that were not given. */
  readonly program: P;
  /** The outputs that are known already, and that the program therefore lacks. */
  readonly staticOutput: Store;
  /** False where the specializer found that no run can reach the exit. */
  readonly reachesExit: boolean;
  /** What the user should know, such as a variable that was made dynamic. */
  readonly notes: readonly Fault[];
}

/** A program's text with its binding times. */
export interface Annotation {
  /** The whole text, in pieces. */
  readonly spans: readonly { text: string; static: boolean }[];
  /** The chain of steps that made a variable dynamic, cause first; empty if it is static. */
  why(variable: string): Fault[];
  /** Each use of a variable that a run may reach. */
  uses?(): { name: string; at?: Place; static: boolean }[];
}

/** A binding-time analysis. */
export interface Analysis<P = unknown> {
  /** A congruent division in which the inputs not `given`, and all of `dynamic`, are dynamic. */
  divide(program: P, given: readonly string[], dynamic: readonly string[]): Division;
}

/** A set of variables. */
export interface Names {
  /** Whether it holds this one. */
  has(name: string): boolean;
}

/**
 * Which variables are dynamic in the blocks that the entry reaches. A step changes only those that
 * it writes. Return the same object where nothing changes along a jump, to spare a comparison.
 */
export interface Division {
  /** The dynamic variables before a block's step; one past its last step, those at its jump. */
  dynamicAt(block: number, step: number): Names;
  /** The chain of steps that made a variable dynamic, cause first; empty if it is static. */
  why(variable: string): Fault[];
}

/** Improves a program. */
export interface Optimizer<P = unknown> {
  /** A well-formed program with the same partial function, failures included. */
  optimize(program: P, limits: Limits): P;
  /** Whether an optimized program is the one that stands for all that can never succeed. */
  alwaysFails?(optimized: P): boolean;
}

/** Turns the programs of one language into programs of another. */
export interface Translator<From = unknown, Into = unknown> {
  /** The translation. It serves the program's own samples and these `inputs`, at least. */
  translate(program: From, inputs: readonly Store[], limits: Limits): Into;
  /** An input of the program as its translation takes it. */
  translateInput(program: From, input: Store): Store;
  /** What a user of a translation must know. */
  readonly note?: string;
}

/**
 * A translator into a language R, whose result computes the same function as the program. Whatever
 * takes a program of R then takes this one too. Its maps of stores may be given only some variables,
 * and they serve the inverse program as well.
 */
export interface Lowering<From = unknown, Into = unknown> extends Translator<From, Into> {
  /** An output of the translation as the program gives it. Without it, they are the same. */
  translateOutput?(program: From, output: Store): Store;
  /** The place that one in the translation came from. Without it, places stay as they are. */
  sourcePlace?(program: From, at: Place): Place | undefined;
  /** The translation's binding times in the program's own text. Without it, they stay as they are. */
  annotate?(program: From, lowered: Annotation): Annotation;
}

/** Lets a file stand in a slot. */
export interface Loader {
  /**
   * The interpreter or inverter that the file holds. For a file in a language that lowers, the text
   * is that of its lowering, and `lowered` is the same as a program, with places in the file.
   */
  load(source: Source, config?: Resolved, lowered?: unknown): Promise<Interpreter | Inverter>;
}
