import { defaultLimits, type Interpreter, list, type Source, type Value } from "../../../core/mod.ts";
import { parse, type Program } from "../../arl/mod.ts";
import { type Actions, type Automaton, invertRule, printRule } from "./automaton.ts";
import { type Name, printName } from "./names.ts";
import { widen, type Widening } from "./repeat.ts";

/** What an interpreter that scans a list of rules must know of its kind of machine. */
export interface Encoding<M, A> extends Widening {
  readonly actions: Actions<A>;
  /** The machine's shape: its number of tapes or counters. */
  width(machine: M): number;
  /** An action as the tuple of its parts, one for each tape or counter. */
  encode(action: A, width: number): Value;
  decode(parts: readonly Value[]): A;
  /** A word for an action, to go into labels. */
  word(action: A): string;
}

function labelOf(state: Name): string {
  return typeof state === "string" ? `state_${state}` : `state${state}`;
}

/** The parts nested to the right, so that a tuple of one is that part itself. */
export function tuple(parts: readonly Value[]): Value {
  return parts.length === 1 ? parts[0] : list(parts.slice(0, -1), parts.at(-1));
}

/**
 * The interpreter in `source`. It takes `Start`, `Final` and `Rules`, keeps its state in `Q`, and
 * has the rule at hand in `From`, `Action` and `To`.
 */
export function scanningInterpreter<A, M extends Automaton<A>>(
  source: Source,
  encoding: Encoding<M, A>,
): Interpreter<M, Program> {
  const { actions } = encoding;
  const narrow = parse(source, defaultLimits);
  const widened: Program[] = [];
  return {
    programFor: (machine) =>
      widened[encoding.width(machine)] ??= widen(narrow, encoding.width(machine), encoding),
    encode(machine) {
      const width = encoding.width(machine);
      const rules = machine.rules.map(({ from, action, to }) => ({
        hd: from,
        tl: { hd: encoding.encode(action, width), tl: to },
      }));
      return new Map<string, Value>().set("Start", machine.start).set("Final", machine.final).set(
        "Rules",
        list(rules),
      );
    },
    describe({ names, values }, backward) {
      const [state, from, to] = ["Q", "From", "To"].map((name) =>
        (values[names.indexOf(name)] ?? null) as Name | null
      );
      const parts = values.filter((_, i) => names[i].startsWith("Action"));
      if (from === null || to === null || parts.length === 0 || parts.includes(null)) {
        return state === null
          ? { label: "machine", text: "no state" }
          : { label: labelOf(state), text: `state ${printName(state)}` };
      }
      const given = { from, action: encoding.decode(parts), to };
      const rule = backward ? invertRule(actions, given) : given;
      const undoing = backward ? `, which undoes ${printRule(actions, given)}` : "";
      return {
        label: `${labelOf(rule.from)}_${encoding.word(rule.action)}`,
        text: `state ${printName(rule.from)}, rule ${printRule(actions, rule)}${undoing}`,
      };
    },
  };
}
