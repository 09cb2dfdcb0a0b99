/** Bennett's construction: compute with a history, copy the output, uncompute. */
import { type Limits, type Place, type Store, Watch } from "../../kit/mod.ts";
import { type Action, actions, BLANK, type Machine as Reversible, storeOf } from "../rtm/mod.ts";
import { invertRule, type Name, nameOf, type Rule, tapeIn, withoutEnd } from "../shared/mod.ts";
import { alphabetOf, haltsIn, type Machine, moveLetter, transitions } from "./machine.ts";
import { combinations, MOST_RULES, rtmMove, stateNamer, tooMany } from "./reversible.ts";

/** Stands for a blank inside the input, and for one that the machine has written. */
const GAP = "GAP";

/** A state of the machine itself, or a phase before or after it. */
type Phase =
  | { readonly own: string }
  | "begin"
  | "seek_end"
  | "trim_end"
  | "seek_start"
  | "trim_start"
  | "done";

interface TidyStep {
  readonly write: readonly Name[];
  readonly move: readonly number[];
  readonly to: Phase;
  readonly at?: Place;
}

/** One way to enter a state: the state before the shift, and the one after it. */
interface Arrival {
  readonly moving: Name;
  readonly state: Name;
  /** How many rules enter it, by what they write. */
  readonly histories: Map<string, number>;
}

/**
 * An ordinary machine that starts and halts in the standard position. It writes GAP for a blank,
 * so what it has used of tape 1 stays in one piece and has ends that can be found. Once the
 * original halts, it trims the gaps off both ends.
 */
function tidied(
  machine: Machine,
  symbolOf: (own: string) => Name,
): (phase: Phase, read: readonly Name[]) => TidyStep | undefined {
  const next = transitions(machine);
  return (phase, read) => {
    const [first, ...rest] = read;
    const go = (write: Name, move: number, to: Phase): TidyStep => ({
      write: [write, ...rest.map(() => BLANK)],
      move: [move, ...rest.map(() => 0)],
      to,
    });
    if (typeof phase !== "string") {
      const step = next(
        phase.own,
        read.map((symbol) => symbol === BLANK || symbol === GAP ? machine.blank : `${symbol}`),
      );
      if (step) {
        return {
          write: step.write.map(symbolOf),
          move: step.move,
          to: { own: step.to },
          at: step.rule.at,
        };
      }
      return haltsIn(machine, phase.own)
        ? go(first === BLANK ? GAP : first, 1, "seek_end")
        : undefined;
    }
    if (rest.some((symbol) => symbol !== BLANK)) return undefined;
    switch (phase) {
      case "begin":
        return first === BLANK
          ? { write: read, move: read.map(() => 1), to: { own: machine.start } }
          : undefined;
      case "seek_end":
        return first === BLANK ? go(BLANK, -1, "trim_end") : go(first, 1, phase);
      case "trim_end":
        return first === GAP
          ? go(BLANK, -1, phase)
          : go(first, -1, first === BLANK ? "done" : "seek_start");
      case "seek_start":
        return first === BLANK ? go(BLANK, 1, "trim_start") : go(first, -1, phase);
      case "trim_start":
        return first === GAP
          ? go(BLANK, 1, phase)
          : first === BLANK
          ? undefined
          : go(first, -1, "done");
    }
  };
}

export const NOTE =
  `The embedding keeps its input on tape 1, uses the next to last for a history, and leaves the output on the last. A blank inside its input must be written ${GAP}.`;

/** An input as the embedding takes it: with gaps for blanks, and none at the end. */
function inputTapes(machine: Machine, tapes: readonly (readonly string[])[]): Name[][] {
  return Array.from(
    { length: machine.tapes + 2 },
    (_, i) =>
      withoutEnd(tapes[i] ?? [], machine.blank).map((own) =>
        own === machine.blank ? GAP : nameOf(own)
      ),
  );
}

export function embedInput(machine: Machine, input: Store): Store {
  return storeOf(
    { tapes: machine.tapes + 2 },
    inputTapes(machine, [...input.keys()].map((name) => tapeIn(input, name).map(String))),
  );
}

/** The machine with two more tapes, for the history and the output. It keeps its input. */
export function embed(machine: Machine, more: readonly string[], limits: Limits): Reversible {
  const symbolOf = (own: string): Name => own === machine.blank ? GAP : nameOf(own);
  const symbols = [BLANK, ...alphabetOf(machine, more).map(symbolOf)];
  const reads = combinations<Name>(Array(machine.tapes).fill(symbols)),
    next = tidied(machine, symbolOf);
  const name = stateNamer(), top = { source: machine.source, offset: 0 };
  const others = Array<Name>(machine.tapes - 1).fill(BLANK),
    blanks = [BLANK, ...others, BLANK, BLANK];
  const still = others.map(() => 0);

  // A state may be entered by only one shift, so there is a copy for each way to enter it.
  const compute: Rule<Action>[] = [];
  const start = name("begin", "begin");
  const queue: [Phase, Name][] = [["begin", start]];
  const arrivals = new Map<string, Arrival>();
  const arrival = (to: Phase, move: readonly number[], at?: Place): Arrival => {
    const key = JSON.stringify([to, move]);
    if (!arrivals.has(key)) {
      const wish = `${typeof to === "string" ? to : to.own}_${move.map(moveLetter).join("")}`;
      const moving = name(`moving ${key}`, `to_${wish}`), state = name(key, wish);
      compute.push({
        from: moving,
        action: { moves: [...move.map(rtmMove), "RIGHT", "STAY"] },
        to: state,
        at,
      });
      queue.push([to, state]);
      arrivals.set(key, { moving, state, histories: new Map() });
    }
    return arrivals.get(key)!;
  };
  const watch = new Watch(limits);
  let cases = 0;
  for (const [phase, from] of queue) {
    watch.check();
    if (2 * compute.length > MOST_RULES || (cases += reads.length) > 10 * MOST_RULES) {
      throw tooMany();
    }
    for (const read of reads) {
      const step = next(phase, read);
      if (!step) continue;
      const { write, move, to, at = top } = step, { moving, histories } = arrival(to, move, at);
      // The history need only tell apart the rules that nothing else does.
      const history = histories.get(`${write}`) ?? 0;
      histories.set(`${write}`, history + 1);
      compute.push({
        from,
        action: { read: [...read, BLANK, BLANK], write: [...write, history, BLANK] },
        to: moving,
        at,
      });
    }
  }
  const done = arrival("done", [-1, ...still], top).state;

  const undone = (state: Name): Name =>
    name(`undo ${state}`, state === start ? "end" : `undo_${state}`);
  const [onward, copy, back, match] = ["copy_next", "copy", "copy_back", "copy_check"].map((wish) =>
    name(wish, wish)
  );
  const rule = (from: Name, action: Action, to: Name): Rule<Action> => ({
    from,
    action,
    to,
    at: top,
  });
  const together = (move: number): Action => ({ moves: [move, ...still, 0, move].map(rtmMove) });
  const pass = { read: blanks, write: blanks };
  const copying = symbols.slice(1).flatMap((symbol) => {
    const copied = [symbol, ...others, BLANK, symbol === GAP ? BLANK : symbol];
    return [
      rule(copy, { read: copied.with(-1, BLANK), write: copied }, onward),
      rule(match, { read: copied, write: copied }, back),
    ];
  });
  const uncompute = compute.toReversed().map((r) =>
    invertRule(actions, { ...r, from: undone(r.from), to: undone(r.to) })
  );

  return {
    start,
    final: undone(start),
    rules: [
      ...compute,
      rule(done, pass, onward),
      rule(onward, together(1), copy),
      ...copying,
      rule(copy, pass, back),
      rule(back, together(-1), match),
      rule(match, pass, undone(done)),
      ...uncompute,
    ],
    at: top,
    tapes: machine.tapes + 2,
    samples: [inputTapes(machine, [machine.input])],
    layout: "rtm",
  };
}
