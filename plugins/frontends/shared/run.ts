/** How a run ended, so that every front end says the same. */
import { type Fault, printStoreOf, type TapeRun } from "../../kit/mod.ts";
import type { Subject } from "./programs.ts";

/** The output, or else what a failed run has left: a line for each tape or variable. */
export function leftBy({ language, program }: Subject, run: TapeRun): string | undefined {
  const store = run.outcome === "halted" ? run.output : run.contents, tapes = language.tapes;
  return store &&
    (tapes
      ? `${tapes.print(store, program).join("\n")}\n`
      : printStoreOf({ language, program }, store));
}

/** A fault of the inverse quotes the user's line, which says the opposite of what was run. */
export function backwardFault({ fault, action }: TapeRun): Fault {
  // A place that knows its own direction comes with words to match.
  if (fault!.at?.backward !== undefined) return fault!;
  const reading = action && `Backward, that line reads: ${action}`;
  const hint = [reading, fault!.hint].filter(Boolean).join("\n  ");
  return { ...fault, message: `running backward, ${fault!.message}`, hint };
}
