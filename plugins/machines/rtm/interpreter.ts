import { type Interpreter, isPair, type Pair, type Source } from "../../../core/mod.ts";
import type { Program } from "../../arl/mod.ts";
import { type Name, scanningInterpreter, tuple } from "../shared/mod.ts";
import { type Action, actions, type Machine, type Move } from "./machine.ts";
import text from "./interpreter.rl" with { type: "text" };

export const mirrored: Source = { name: "interpreter.rl", text };

/** The same with one more assertion, which always holds but has no mirror image in `write`. */
export const lopsided: Source = {
  name: "lopsided-interpreter.rl",
  text: text.replace("  S ^= hd Action", "  assert(S = hd Action)\n$&"),
};

/** Unless `mirrorTapes`, several tapes are written in the order in which they were cleared. */
export function interpreter(source: Source, mirrorTapes: boolean): Interpreter<Machine, Program> {
  const back = mirrorTapes ? "down" : "up";
  return scanningInterpreter<Action, Machine>(source, {
    actions,
    variables: ["S", "S_left", "S_right", "Action"],
    name: (variable, tape) => `${variable}_t${tape}`,
    regions: { start: "up", clear: "up", put: "up", stop: back, write: back, take: back },
    width: ({ tapes }) => tapes,
    encode: (a) => tuple(a.moves ? a.moves : a.read.map((hd, i) => ({ hd, tl: a.write[i] }))),
    decode: (parts) =>
      isPair(parts[0])
        ? {
          read: parts.map((part) => (part as Pair).hd as Name),
          write: parts.map((part) => (part as Pair).tl as Name),
        }
        : { moves: parts as Move[] },
    word: (a) =>
      a.moves ? a.moves.join("_").toLowerCase() : `${a.read.join("_")}_to_${a.write.join("_")}`,
  });
}
