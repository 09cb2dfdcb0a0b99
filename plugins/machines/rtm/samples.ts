/** Inputs that are worth trying on a reversible Turing machine. */
import { defaultLimits, type Limits, type Store } from "../../kit/mod.ts";
import { mapWatched, withHaltingInput } from "../shared/mod.ts";
import { alphabets, BLANK, type Machine, printSymbol, type Tapes } from "./machine.ts";
import { simulate, storeOf } from "./run.ts";
import { lazyMachine } from "./search.ts";

/** Short tapes over the machine's symbols, on tape 1 and on all tapes. */
function madeUp(machine: Machine, limits: Limits): Tapes[] {
  const symbols = alphabets(machine).map((set) => [...set].filter((symbol) => symbol !== BLANK));
  const made = [[1, 1, 0, 1], [0, 2, 1, 1, 3, 0], [0], [1, 1], []].flatMap((word) => {
    const tapes = symbols.map((own) => own.length > 0 ? word.map((i) => own[i % own.length]) : []);
    return [tapes.map((tape, i) => i === 0 ? tape : []), tapes];
  });
  const distinct = new Map(
    made.map((tapes) => [tapes.map((tape) => tape.map(printSymbol)).join("|"), tapes]),
  );
  // An ordinary machine often runs on for ever on a tape that was not made for it.
  const brief = { ...limits, steps: 5e4 };
  return [...distinct.values()].filter((tapes) =>
    !machine.original || simulate(machine, tapes, brief).end.outcome !== "limit"
  );
}

/** The file's samples, then made-up ones and, if none of these halts, one that a search finds. */
export function samples(machine: Machine, limits: Limits = defaultLimits): Store[] {
  const inputs = withHaltingInput(
    machine,
    madeUp(machine, limits),
    (tapes, brief) => simulate(machine, tapes, brief).end,
    () => lazyMachine(machine),
    limits,
  );
  return mapWatched(inputs, limits, (tapes) => storeOf(machine, tapes, limits));
}
