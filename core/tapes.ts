/** What a language whose programs work on tapes may add, so that front ends can show the tapes. */
import type { Language, Moment, Run } from "./language.ts";
import type { Limits } from "./limits.ts";
import type { Source } from "./places.ts";
import type { Store } from "./values/value.ts";

/** A language with tapes. */
export interface TapeLanguage<P = unknown> extends Language<P> {
  /** Its inputs and outputs as people type and read them. */
  readonly tapes: TapeNotation<P>;
  /** As for any language, and it also tells what is on the tapes. */
  run(program: P, input: Store, limits: Limits, trace?: (moment: TapeMoment) => void): TapeRun;
}

/** Tapes as people type and read them. */
export interface TapeNotation<P> {
  /** The input for these texts, one a tape. With no text, it is the file's own. */
  input(program: P, texts: readonly Source[], limits?: Limits): Store;
  /** An input or output as texts, one a tape. Unless there is `spell`, `input` reads them back. */
  print(store: Store, program?: P): string[];
  /** An input as texts that `input` reads back, where those of `print` could be read in two ways. */
  spell?(store: Store, program: P): string[];
}

/** How a run on tapes ended. It may fail by being `stuck`, or by leaving a head `misplaced`. */
export interface TapeRun extends Run {
  /** The state in which it stopped, for a machine that may halt in several. */
  readonly state?: string;
  /** The symbols on each tape at the end. After a limit, only those near each head. */
  readonly tapes?: readonly (readonly string[])[];
  /** The same as a store, which `TapeNotation.print` takes. */
  readonly contents?: Store;
}

/** A run on tapes between two steps. */
export interface TapeMoment extends Moment {
  /** What is near each head. */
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

/** A language's notation for tapes, if it has tapes. */
export function tapesOf<P>(language: Language<P>): TapeNotation<P> | undefined {
  return language.tapes;
}
