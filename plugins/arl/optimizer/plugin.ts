import { definePlugin, type Plugin } from "../../kit/mod.ts";
import { isFailing } from "../mod.ts";

export const plugins: readonly Plugin[] = [
  definePlugin({
    kind: "optimizer",
    name: "arl-optimizer",
    summary: "Splits variables, removes temporaries and idle assertions, and folds what is known",
    language: "arl",
    create: async () => ({
      optimize: (await import("./optimize.ts")).optimize,
      alwaysFails: isFailing,
    }),
  }),
];
