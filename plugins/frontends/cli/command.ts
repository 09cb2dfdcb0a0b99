import type { FlagsFor } from "./flags.ts";
import type { Session } from "./session.ts";

/** A command of `volte`. `F` holds the values of its own flags. */
export interface Definition<F = object> {
  /** Such as `PROGRAM [STORE]` or `FILE…`. */
  readonly operands: string;
  readonly summary: string;
  /** Command lines, without the leading `volte`. */
  readonly examples: readonly string[];
  readonly flags?: FlagsFor<F>;
  /** The formats of its result, the usual one first. With `program`, it chooses among them itself. */
  readonly writes?: readonly string[] | "program";
  /** Returns the exit status, if it is not 0. */
  run(session: Session, operands: string[], flags: F): Promise<number | void> | void;
}
