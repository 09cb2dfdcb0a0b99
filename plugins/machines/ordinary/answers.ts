/**
 * How an embedding keeps the state in which its original halts. The step that halts writes the
 * state's name on the last tape, and moves that head off it, so that uncomputing leaves it there.
 * Once the history is gone, the name moves to the history's tape.
 */
import { type Action, BLANK, GAP, type Move } from "../rtm/mod.ts";
import type { Name, Rule } from "../shared/mod.ts";
import { answerOf, haltsIn, type Machine, statesOf, transitions } from "./machine.ts";
import { namer } from "./printing.ts";
import { reachable, tuplesOf } from "./steps.ts";

/** The states in which a run on these symbols may halt. */
function endingsOf(machine: Machine, alphabet: readonly string[]): Set<string> {
  const next = transitions(machine),
    reads = tuplesOf<string>(Array(machine.tapes).fill(alphabet));
  const halts = (state: string): boolean =>
    haltsIn(machine, state) && reads.some((read) => !next(state, read));
  return new Set(statesOf(reachable(machine)).filter(halts));
}

/** The symbol for each of those states. A machine's only or usual ending needs none. */
export function answersOf(machine: Machine, alphabet: readonly string[]): Map<string, Name> {
  const endings = endingsOf(machine, alphabet), name = namer();
  const [only, other] = machine.halting.intersection(endings);
  const usual = other === undefined && only !== undefined && answerOf(only) === undefined;
  // It is one word when typed, and none that a tape takes for something else.
  const symbol = (state: string): string =>
    /^\p{L}[\p{L}\p{N}_-]+$/u.test(state) && ![BLANK, GAP, "SLASH", "nil"].includes(state)
      ? state
      : `state_${state.replace(/[^\p{L}\p{N}-]/gu, "_")}`;
  const told = [...endings].filter((state) => endings.size > 1 && !(usual && state === only));
  return new Map(told.map((state) => [state, name(state, symbol(state))]));
}

/** The rules that compute, made to write the answer. `halts` are those in which the original halts. */
export function answering(
  rules: readonly Rule<Action>[],
  halts: ReadonlyMap<Rule<Action>, string>,
  answers: ReadonlyMap<string, Name>,
): Rule<Action>[] {
  const halted = halts.keys().next().value?.to;
  return rules.map((rule) => {
    const { from, action } = rule, state = halts.get(rule);
    if (action.moves) {
      return from === halted
        ? { ...rule, action: { moves: action.moves.with(-1, "RIGHT") } }
        : rule;
    }
    const answer = state === undefined ? undefined : answers.get(state);
    return answer ? { ...rule, action: { ...action, write: action.write.with(-1, answer) } } : rule;
  });
}

/** The rules that move the answer to the history's tape. They leave `from` and enter `to`. */
export function delivering(
  { tapes, at }: Machine,
  answers: ReadonlyMap<string, Name>,
  [from, to]: readonly Name[],
  name: (key: string, base: string) => Name,
): Rule<Action>[] {
  const [take, put] = ["take_answer", "put_answer"].map((base) => name(base, base));
  const blanks = Array<Name>(2 * tapes + 1).fill(BLANK);
  const shift = (history: Move, last: Move): Action => ({
    moves: blanks.map((): Move => "STAY").with(tapes, history).with(-1, last),
  });
  return [
    { from, action: shift("RIGHT", "LEFT"), to: take, at },
    ...[BLANK, ...answers.values()].map((answer) => {
      const action = { read: blanks.with(-1, answer), write: blanks.with(tapes, answer) };
      return { from: take, action, to: put, at };
    }),
    { from: put, action: shift("LEFT", "RIGHT"), to, at },
  ];
}
