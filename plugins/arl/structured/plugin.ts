/** ARL with procedures, structured statements and `match`. */
import { definePlugin, type Plugin } from "../../kit/mod.ts";

export const plugins: readonly Plugin[] = [
  definePlugin({
    kind: "language",
    name: "sarl",
    summary: "Structured ARL: procedures, if, from, local and match",
    formats: ["sarl"],
    create: async () => (await import("./mod.ts")).sarl,
  }),
  definePlugin({
    kind: "inverter",
    name: "sarl-inverter",
    summary: "Reads each procedure from its end",
    language: "sarl",
    create: async () => ({ invert: (await import("./mod.ts")).invert }),
  }),
  definePlugin({
    kind: "translator",
    name: "sarl-lowering",
    summary: "Turns statements into blocks, and recursion into stacks",
    language: "sarl",
    into: "arl",
    async create() {
      const { annotate, lower } = await import("./mod.ts");
      return { translate: lower, translateInput: (_, input) => input, annotate };
    },
  }),
];
