import { definePlugin, type Plugin } from "../../kit/mod.ts";
import { isFailing } from "../mod.ts";

export const plugins: readonly Plugin[] = [
  definePlugin({
    kind: "optimizer",
    name: "arl-optimizer",
    summary: "Removes idle assertions and steps that cancel, and folds what is known",
    language: "arl",
    create: async () => ({
      optimize: (await import("./optimize.ts")).optimize,
      alwaysFails: isFailing,
    }),
  }),
];
