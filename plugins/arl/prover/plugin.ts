import { definePlugin, type Plugin } from "../../kit/mod.ts";

export const plugins: readonly Plugin[] = [
  definePlugin({
    kind: "prover",
    name: "lockstep",
    summary: "Specializes both interpreters side by side, to an unknown list of rules",
    language: "arl",
    create: async (_, registry, config) => (await import("./prover.ts")).prover(registry, config!),
  }),
];
