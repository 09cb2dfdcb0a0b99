/** Reversible counter machines, their inverter and their interpreter. */
import type { Plugin } from "../../../core/mod.ts";
import { type Order, orderOption } from "../shared/mod.ts";
import type { Machine } from "./machine.ts";
import add from "./examples/add.rcm" with { type: "text" };
import double from "./examples/double.rcm" with { type: "text" };

export const plugins: readonly Plugin[] = [
  {
    kind: "language",
    name: "counter",
    summary: "Reversible counter machines: zero test, increment, decrement",
    formats: ["rcm"],
    examples: {
      double: { summary: "Turns (x, 0) into (0, 2x)", text: double },
      add: { summary: "Adds x to y, and keeps x", text: add },
    },
    create: async () => (await import("./language.ts")).counter,
  },
  {
    kind: "inverter",
    name: "counter-inverter",
    summary: "Inverts each rule, and swaps the start and final states",
    language: "counter",
    options: orderOption,
    async create({ order }) {
      const { invert } = await import("./invert.ts");
      return { invert: (machine: Machine) => invert(machine, order as Order) };
    },
  },
  {
    kind: "interpreter",
    name: "counter-interpreter",
    summary: "Its counter operations are their own mirror image",
    language: "arl",
    interprets: "counter",
    create: async () => (await import("./interpreter.ts")).interpreter(),
  },
];
