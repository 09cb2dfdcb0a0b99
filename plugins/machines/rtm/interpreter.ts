import type { Program } from "../../arl/mod.ts";
import type { Interpreter, Source } from "../../kit/mod.ts";
import {
  type Encoding,
  machineInterpreter,
  repeating,
  triple,
  tuple,
  USUAL_NAMES,
} from "../shared/mod.ts";
import { type Action, actions, type Machine } from "./machine.ts";
import text from "./interpreter.rl" with { type: "text" };

export const mirrored: Source = { name: "interpreter.rl", text };

/** The same with one more assertion, which always holds but has no mirror image in `write`. */
export const lopsided: Source = {
  name: "lopsided-interpreter.rl",
  text: text.replace("  S ^= hd Action", "  assert(S = hd Action)\n$&"),
};

/** How Volte's interpreter takes a machine. For one tape, that is the paper's layout. */
export const encoding: Encoding<Machine, Action> = {
  actions,
  names: USUAL_NAMES,
  rule(rule) {
    const a = rule.action;
    return triple(rule, tuple(a.moves ? a.moves : a.read.map((hd, i) => ({ hd, tl: a.write[i] }))));
  },
  word: (a) =>
    a.moves ? a.moves.join("_").toLowerCase() : `${a.read.join("_")}_to_${a.write.join("_")}`,
};

/** Unless `mirrorTapes`, several tapes are written in the order in which they were cleared. */
export function interpreter(source: Source, mirrorTapes: boolean): Interpreter<Machine, Program> {
  const back = mirrorTapes ? "down" : "up";
  const forTapes = repeating(source, {
    variables: ["S", "S_left", "S_right", "Action"],
    name: (variable, tape) => `${variable}_t${tape}`,
    regions: { start: "up", clear: "up", put: "up", stop: back, write: back, take: back },
  });
  return machineInterpreter(({ tapes }) => forTapes(tapes), encoding);
}
