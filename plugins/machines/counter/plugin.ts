/** Reversible counter machines, their inverter and their interpreter. */
import { loader } from "../../arl/mod.ts";
import { definePlugin, type Plugin } from "../../kit/mod.ts";
import { inversionOf, orderOption } from "../shared/mod.ts";
import add from "./examples/add.rcm" with { type: "text" };
import double from "./examples/double.rcm" with { type: "text" };
import text from "./interpreter.rl" with { type: "text" };

const source = { name: "counter-interpreter.rl", text };

export const plugins: readonly Plugin[] = [
  definePlugin({
    kind: "language",
    name: "counter",
    summary: "Reversible counter machines: zero test, increment, decrement",
    formats: ["rcm"],
    recognizes: ({ text }) => /^[ \t]*counters\b|\S[=>]0\s/im.test(text),
    examples: {
      double: { summary: "Turns (x, 0) into (0, 2x)", text: double },
      add: { summary: "Adds x to y, and keeps x", text: add },
    },
    create: async () => (await import("./language.ts")).counter,
  }),
  definePlugin({
    kind: "inverter",
    name: "counter-inverter",
    summary: "Inverts each rule, and swaps the start and final states",
    language: "counter",
    options: orderOption,
    async create({ order }) {
      const { invert } = await import("./invert.ts");
      const inversion = inversionOf((await import("./machine.ts")).actionsOf(), order);
      return { invert: (machine, limits) => invert(machine, order, limits), inversion };
    },
  }),
  definePlugin({
    kind: "interpreter",
    name: "counter-interpreter",
    summary: "Its counter operations are their own mirror image",
    language: "arl",
    interprets: "counter",
    source,
    create: async () => (await import("./interpreter.ts")).interpreter(source),
  }),
  definePlugin({
    kind: "loader",
    name: "counter-file-interpreter",
    summary: "Your own interpreter",
    loads: "interpreter",
    formats: ["rl"],
    language: "arl",
    interprets: "counter",
    create: () =>
      loader(async (program) => (await import("./interpreter.ts")).fileInterpreter(program)),
  }),
];
