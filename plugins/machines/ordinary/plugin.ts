/** Ordinary deterministic Turing machines, and the ways to make them reversible. */
import { definePlugin, type Plugin } from "../../kit/mod.ts";

const options = {
  properties: {
    alphabet: {
      type: "string",
      default: "",
      description: "More symbols for wildcards to range over.",
    },
  },
} as const;

export const plugins: readonly Plugin[] = [
  definePlugin({
    kind: "language",
    name: "ordinary",
    summary: "Turing machines from Morphett's simulator, turingmachine.io, bbchallenge and JFLAP",
    formats: ["tm", "yaml", "yml", "bb", "jff"],
    create: async () => (await import("./language.ts")).ordinary,
  }),
  definePlugin({
    kind: "translator",
    name: "bennett",
    summary: "Computes with a history, copies the output, and takes the history back",
    language: "ordinary",
    into: "rtm",
    embeds: true,
    options,
    async create({ alphabet }) {
      const { embed, embedInput, NOTE } = await import("./bennett.ts");
      return {
        translate: (machine, _inputs, limits) => embed(machine, [alphabet], limits),
        translateInput: embedInput,
        note: NOTE,
      };
    },
  }),
  definePlugin({
    kind: "translator",
    name: "rule-by-rule",
    summary: "Splits each rule in two, where that gives a well-formed machine",
    language: "ordinary",
    into: "rtm",
    options,
    async create({ alphabet }) {
      const { translate, translateInput } = await import("./reversible.ts");
      return { translate: (machine) => translate(machine, [alphabet]), translateInput };
    },
  }),
];
