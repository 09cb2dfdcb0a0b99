/** What a language may add, so that front ends can step through its runs. */
import type { Language, Limits, Moment, Source, Store } from "../../core/mod.ts";

/** Is told the moments of a run. */
export interface Tracer<M extends Moment = Moment> {
  /** Takes one moment. */
  (moment: M): void;
  /** The first step that it cares for. A language may run at full speed until there. */
  readonly from?: number;
  /** Whether it also wants a moment for each test and jump, and for the line at which a run fails. */
  readonly control?: boolean;
}

/** A language without tapes whose files have a way of their own to write an input. */
export interface InputLanguage<P = unknown> extends Language<P> {
  /** The input for a text that is written in that way; nothing if it is not. */
  readInput(program: P, text: Source, limits: Limits): Store | undefined;
}
