import type { Command } from "commander";
import type { Session } from "./session.ts";

/** A command of `volte`. `F` holds the values of its own flags. */
export interface Definition<F = object> {
  /** Its operands, as commander writes them. */
  readonly operands: string;
  readonly summary: string;
  /** Command lines, without the leading `volte`. */
  readonly examples: readonly string[];
  /** Declares its own flags. */
  flags?(command: Command): void;
  /** Returns the exit status, if it is not 0. */
  run(session: Session, operands: string[], flags: F): Promise<number | void> | void;
}
