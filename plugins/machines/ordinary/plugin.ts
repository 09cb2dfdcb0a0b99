/** Ordinary deterministic Turing machines, and the ways to make them reversible. */
import { definePlugin, type Plugin, type Source } from "../../kit/mod.ts";

const options = {
  properties: {
    alphabet: {
      type: "string",
      default: "",
      description: "More symbols for wildcards to range over.",
    },
  },
} as const;

/** What a text in each format has, even with a slip somewhere. */
const LOOKS: Readonly<Record<string, RegExp>> = {
  tm: /^[ \t]*\S+[ \t]+\S[ \t]+\S[ \t]+[lr*][ \t]+\S/im,
  yaml: /^[ \t]*(table|blank|start state)[ \t]*:/m,
  bb: /^\s*\S{0,5}(\d[LR][A-Z]|---)/i,
  jff: /^\s*</,
};

function recognizes({ text }: Source, format: string): boolean {
  return (LOOKS[format] ?? LOOKS[format === "yml" ? "yaml" : "tm"]).test(text);
}

export const plugins: readonly Plugin[] = [
  definePlugin({
    kind: "language",
    name: "ordinary",
    summary: "Turing machines from Morphett's simulator, turingmachine.io, bbchallenge and JFLAP",
    formats: ["tm", "txt", "yaml", "yml", "bb", "jff"],
    recognizes,
    options: {
      properties: {
        start: { type: "string", description: "The start state, in place of the file's own." },
      },
    },
    create: async ({ start }) => (await import("./language.ts")).ordinary(recognizes, start),
  }),
  definePlugin({
    kind: "inverter",
    name: "ordinary-inverter",
    summary: "Walks to where the head halted, and takes each step back",
    language: "ordinary",
    create: async () => ({ invert: (await import("./invert.ts")).invert }),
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
      const { embed, NOTE } = await import("./bennett.ts");
      const { translateInput } = await import("./translation.ts");
      return {
        translate: (machine, inputs, limits) => embed(machine, inputs, alphabet, limits),
        translateInput: (machine, input) => translateInput(machine, input, true),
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
      const { translate } = await import("./rule_by_rule.ts");
      const { translateInput } = await import("./translation.ts");
      return {
        translate: (machine, inputs, limits) => translate(machine, inputs, alphabet, limits),
        translateInput: (machine, input) => translateInput(machine, input, false),
      };
    },
  }),
];
