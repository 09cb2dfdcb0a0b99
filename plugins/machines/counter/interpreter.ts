import type { Interpreter } from "../../../core/mod.ts";
import type { Program } from "../../arl/mod.ts";
import { scanningInterpreter, tuple } from "../shared/mod.ts";
import text from "./interpreter.rl" with { type: "text" };
import { type Action, actionsOf, type Machine } from "./machine.ts";

export function interpreter(): Interpreter<Machine, Program> {
  return {
    ...scanningInterpreter<Action, Machine>({ name: "counter-interpreter.rl", text }, {
      actions: actionsOf(),
      variables: ["C", "Action"],
      name: (variable, i) => `${variable}${i}`,
      regions: { count: "up" },
      width: ({ counters }) => counters.length,
      encode: ({ counter, operation }, width) =>
        tuple(Array.from({ length: width }, (_, i) => i === counter ? operation : "KEEP")),
      decode(parts) {
        const counter = parts.findIndex((part) => part !== "KEEP");
        return { counter, operation: parts[counter] as Action["operation"] };
      },
      word: ({ counter, operation }) => `C${counter + 1}_${operation.toLowerCase()}`,
    }),
    encodeInput: ({ counters }, input) =>
      new Map(
        counters.map((name, i) => [counters.length === 1 ? "C" : `C${i + 1}`, input.get(name)!]),
      ),
  };
}
