import { definePlugin, type Plugin } from "../../kit/mod.ts";

export const plugins: readonly Plugin[] = [
  definePlugin({
    kind: "specializer",
    name: "online",
    summary: "Decides what is known as it goes, cell by cell",
    language: "janus",
    options: {
      properties: {
        unroll: {
          type: "integer",
          minimum: 1,
          default: 100_000,
          description: "The most turns of a loop to unroll. All work is bounded in proportion.",
        },
      },
    },
    async create({ unroll }) {
      const { generate } = await import("./specialize.ts");
      return { generate: (program, given, dynamic) => generate(unroll, program, given, dynamic) };
    },
  }),
];
