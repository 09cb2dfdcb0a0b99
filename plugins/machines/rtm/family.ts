import { counted, type Family, type RuleKind } from "../../kit/mod.ts";
import { machineFamily, type Rule, ruleKind } from "../shared/mod.ts";
import { type Action, type Machine, type Move, MOVES } from "./machine.ts";

function* shifts(tapes: number): Generator<Move[]> {
  if (tapes === 0) return yield [];
  for (const moves of shifts(tapes - 1)) for (const move of MOVES) yield [...moves, move];
}

function* kinds(tapes: number): Generator<RuleKind<Rule<Action>>> {
  yield ruleKind<Action>("symbol", 2 * tapes, (symbols) => ({
    read: symbols.slice(0, tapes),
    write: symbols.slice(tapes),
  }));
  for (const moves of shifts(tapes)) {
    yield ruleKind<Action>(moves.join("-").toLowerCase(), 0, () => ({ moves }));
  }
}

/** All machines of so many tapes. */
export function family(tapes: number): Family<Machine, Rule<Action>> {
  const rest = { tapes, samples: [], layout: "rtm" } as const;
  return machineFamily(`machines of ${counted(tapes, "tape")}`, () => kinds(tapes), rest);
}
