import type { Store } from "../core/mod.ts";
import type { Structured } from "./arl/structured/tree.ts";
import type { Program } from "./arl/syntax/tree.ts";
import type { Program as JanusProgram } from "./janus/syntax/tree.ts";
import type { Machine as CounterMachine } from "./machines/counter/machine.ts";
import type { Machine as OrdinaryMachine } from "./machines/ordinary/machine.ts";
import type { Machine } from "./machines/rtm/machine.ts";

/**
 * The type of each built-in language's programs, by the language's name, for `definePlugin`.
 *
 * @ignore
 */
export interface Programs {
  /** An ARL program. */
  arl: Program;
  /** A program of structured ARL. */
  sarl: Structured;
  /** A Janus program. */
  janus: JanusProgram;
  /** A reversible Turing machine. */
  rtm: Machine;
  /** A reversible counter machine. */
  counter: CounterMachine;
  /** A Turing machine that need not be reversible. */
  ordinary: OrdinaryMachine;
  /** A program of a language that is given by files. */
  store: Store;
}
