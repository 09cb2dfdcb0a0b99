/** The binding-time analyses of ARL. */
import { definePlugin, type Plugin } from "../../kit/mod.ts";
import { uniform } from "./uniform.ts";

export const plugins: readonly Plugin[] = [
  definePlugin({
    kind: "analysis",
    name: "uniform",
    summary: "One binding time for each variable, as in the paper",
    language: "arl",
    create: () => ({ divide: uniform }),
  }),
  definePlugin({
    kind: "analysis",
    name: "pointwise",
    summary: "One binding time for each variable at each program point",
    language: "arl",
    create: async () => ({ divide: (await import("./pointwise.ts")).pointwise }),
  }),
];
