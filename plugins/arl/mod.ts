/** ARL: its syntax, the tools that work on it, and its plugins. */
import type { Plugin } from "../../core/mod.ts";
import { invert } from "./inverters/invert.ts";
import { arl } from "./language.ts";
import { invertNegating } from "./inverters/negating.ts";

export { Matcher } from "./syntax/difference.ts";
export * from "./engine/generator.ts";
export * from "./syntax/fold.ts";
export * from "./syntax/graph.ts";
export * from "./inverters/invert.ts";
export * from "./language.ts";
export * from "./syntax/operators.ts";
export * from "./syntax/parse.ts";
export * from "./syntax/print.ts";
export * from "./syntax/tree.ts";
export * from "./syntax/traverse.ts";

export const plugins: readonly Plugin[] = [
  {
    kind: "language",
    name: "arl",
    summary: "The paper's reversible flowchart language",
    formats: ["rl", "out", "norm"],
    create: () => arl,
  },
  {
    kind: "inverter",
    name: "arl-inverter",
    summary: "Reads each block from its end",
    language: "arl",
    create: () => ({ invert }),
  },
  {
    kind: "inverter",
    name: "arl-negating-inverter",
    summary: "Correct but not structural: also negates each test and swaps its arms",
    language: "arl",
    create: () => ({ invert: invertNegating }),
  },
];
