/** What the four readers share: they collect rules and warnings, within the limits. */
import { type Fault, type Limits, type Place, type Source, Watch } from "../../kit/mod.ts";
import { MOST_FAULTS } from "../shared/mod.ts";
import type { Rule } from "./machine.ts";

type Action = Pick<Rule, "read" | "write" | "move">;

export class Draft {
  readonly rules: Rule[] = [];
  readonly warnings: Fault[] = [];
  readonly top: Place;
  readonly #watch: Watch;
  /** A large machine has many states but few actions, so its rules share them. */
  readonly #actions = new Map<string, Action>();
  #work = 0;

  constructor(readonly source: Source, readonly limits: Limits) {
    this.top = { source, offset: 0 };
    this.#watch = new Watch(limits);
  }

  /** Counts a piece of work. */
  tick(at?: Place): void {
    if (++this.#work % 1024 === 0) this.#watch.check(at);
  }

  /** Adds a rule for one tape. */
  add(
    from: string | null,
    symbol: string | null,
    written: string | null,
    direction: number,
    to: string | null,
    at: Place,
  ): void {
    this.tick(at);
    const { read, write, move } = this.#actions.getOrInsertComputed(
      `${symbol} ${written} ${direction}`,
      () => ({ read: [symbol === null ? null : { symbol }], write: [written], move: [direction] }),
    );
    this.rules.push({ from, read, write, move, to, at });
  }

  warn(at: Place | undefined, message: string, hint?: string): void {
    if (this.warnings.length < MOST_FAULTS) this.warnings.push({ message, at, hint });
  }

  /** The rules but those that leave a halting state. */
  live(halting: ReadonlySet<string>): Rule[] {
    return this.rules.filter(({ from, at }) => {
      if (from === null || !halting.has(from)) return true;
      this.warn(at, `this rule never applies, since the machine halts in the state ${from}`);
    });
  }
}
