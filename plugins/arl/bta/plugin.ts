/** The binding-time analyses of ARL. */
import type { Plugin } from "../../../core/mod.ts";
import { pointwise } from "./pointwise.ts";
import { uniform } from "./uniform.ts";

export const plugins: readonly Plugin[] = [
  {
    kind: "analysis",
    name: "uniform",
    summary: "One binding time for each variable, as in the paper",
    language: "arl",
    create: () => ({ divide: uniform }),
  },
  {
    kind: "analysis",
    name: "pointwise",
    summary: "One binding time for each variable at each program point",
    language: "arl",
    create: () => ({ divide: pointwise }),
  },
];
