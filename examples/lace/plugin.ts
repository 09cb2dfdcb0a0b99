/** Fills all six slots anew. Try: volte experiment --config examples/lace/volte.json */
import type { Plugin } from "../../mod.ts";
import * as dance from "./dance.ts";
import * as lace from "./lace.ts";

const plugins: Plugin[] = [
  {
    kind: "language",
    name: "lace",
    summary: "Two registers and a loop",
    formats: ["lace"],
    create: () => lace.lace,
  },
  {
    kind: "inverter",
    name: "lace-inverter",
    summary: "Reads a program from its end",
    language: "lace",
    create: () => lace.inverter,
  },
  {
    kind: "specializer",
    name: "lace-unroller",
    summary: "Unrolls the loops",
    language: "lace",
    create: () => lace.specializer,
  },
  {
    kind: "language",
    name: "dance",
    summary: "A series of moves on two numbers",
    formats: ["dance"],
    examples: { waltz: { summary: "Six moves", text: "up lean turn up rise turn\n" } },
    create: () => dance.dance,
  },
  {
    kind: "inverter",
    name: "dance-inverter",
    summary: "Undoes each move, last first",
    language: "dance",
    create: () => dance.inverter,
  },
  {
    kind: "interpreter",
    name: "dance-interpreter",
    summary: "One loop over the moves",
    language: "lace",
    interprets: "dance",
    options: {
      properties: {
        wrap: { type: "boolean", default: false, description: "Go down by adding 999." },
      },
    },
    create: ({ wrap }) => dance.interpreter(wrap as boolean),
  },
];

export default plugins;
