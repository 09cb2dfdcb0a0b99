/** ARL: its syntax, the tools that work on it, and its plugins. */
import type { Plugin } from "../../core/mod.ts";
import { invert } from "./invert.ts";
import { arl } from "./language.ts";
import { invertNegating } from "./negating_inverter.ts";

export { Matcher } from "./difference.ts";
export * from "./engine/generator.ts";
export * from "./fold.ts";
export * from "./graph.ts";
export * from "./invert.ts";
export * from "./language.ts";
export * from "./operators.ts";
export * from "./parse.ts";
export * from "./print.ts";
export * from "./syntax.ts";
export * from "./traverse.ts";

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
