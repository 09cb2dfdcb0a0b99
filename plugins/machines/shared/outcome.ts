import { counted, type Fault, type Place, type Run } from "../../kit/mod.ts";

/** Where a machine of any kind has stopped. */
export interface Stop {
  readonly steps: number;
  /** The state, as text. */
  readonly state: string;
  /** The limit that stopped it, if one did. */
  readonly limit?: Fault;
  /** Whether it may halt in this state. */
  readonly final: boolean;
  /** The head that is not in the standard position, if there is one. */
  readonly misplaced?: string;
  /** The symbols under its heads, if it has heads. */
  readonly reading?: () => string;
  /** A rule to point at. */
  readonly at: () => Place | undefined;
  /** More about a failure. Sweeps meet many failures and show few, so it is made when read. */
  readonly hint?: () => string;
}

/** Why there is no step to take. */
export function missingRule({ state, reading }: Pick<Stop, "state" | "reading">): string {
  return `no rule of the state ${state} ${reading ? `reads ${reading()}` : "applies"}`;
}

/** All of a machine's run but its output. */
export function outcomeOf(stop: Stop): Omit<Run, "output"> {
  const { steps, state, limit, final, misplaced } = stop;
  if (!limit && final && !misplaced) return { outcome: "halted", steps, jumps: 0 };
  const after = `after ${counted(steps, "step")}`;
  const [outcome, message] = limit
    ? ["limit", `${limit.message}, in the state ${state}`]
    : final
    ? ["misplaced", `the machine reached its final state ${after}, but ${misplaced} is misplaced`]
    : ["stuck", `the machine is stuck ${after}: ${missingRule(stop)}`];
  const fault: Fault = {
    ...limit,
    message,
    at: stop.at(),
    get hint(): string | undefined {
      // Front ends put the flag for a limit before its hint, on the same line.
      const more = stop.hint?.();
      return limit && more ? `${limit.hint ?? ""}\n  ${more}` : more ?? limit?.hint;
    },
  };
  return { outcome, steps, jumps: 0, fault };
}
