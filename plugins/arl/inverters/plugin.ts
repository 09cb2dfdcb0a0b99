import { definePlugin, type Plugin } from "../../kit/mod.ts";
import { invert } from "./invert.ts";
import { invertNegating } from "./negating.ts";

export const plugins: readonly Plugin[] = [
  definePlugin({
    kind: "inverter",
    name: "arl-inverter",
    summary: "Reads each block from its end",
    language: "arl",
    create: () => ({ invert }),
  }),
  definePlugin({
    kind: "inverter",
    name: "arl-negating-inverter",
    summary: "Correct but not structural: also negates each test and swaps its arms",
    language: "arl",
    create: () => ({ invert: invertNegating }),
  }),
];
