import type { Language } from "../../core/mod.ts";

/** A language whose files hold no samples, so that its `samples` are only guesses. */
export interface GuessingLanguage<P = unknown> extends Language<P> {
  /** Marks it as one. */
  readonly guessesSamples: true;
}

/** Whether a language's samples are only guesses. */
export function guessesSamples(language: Language): boolean {
  return (language as Partial<GuessingLanguage>).guessesSamples ?? false;
}
