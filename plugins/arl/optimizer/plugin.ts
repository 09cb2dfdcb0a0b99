/** The optimizer of ARL. */
import type { Plugin } from "../../../core/mod.ts";
import { optimize } from "./optimize.ts";

export const plugins: readonly Plugin[] = [
  {
    kind: "optimizer",
    name: "arl-optimizer",
    summary: "Removes idle assertions and steps that cancel, and folds what is known",
    language: "arl",
    create: () => ({ optimize }),
  },
];
