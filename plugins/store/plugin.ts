/** A language that is given by files alone: a program is a store, and means what L-int computes. */
import { loader } from "../arl/mod.ts";
import { definePlugin, type Plugin } from "../kit/mod.ts";

export const plugins: readonly Plugin[] = [
  definePlugin({
    kind: "language",
    name: "store",
    summary: "Your own language: a program is a store, and means what L-int computes",
    formats: ["spec"],
    options: {
      properties: {
        instructions: {
          type: "string",
          default: "",
          description: "The list of instructions that sweeps make programs of: (up (add . 2)).",
        },
        sample: {
          type: "string",
          default: "",
          many: true,
          description: "The rest of a program's store, or a list of such: x = '3 y = '4.",
        },
        length: {
          type: "integer",
          minimum: 1,
          default: 3,
          description:
            "The most instructions or forms in a swept program, unless --length is given.",
        },
        partial: {
          type: "boolean",
          default: false,
          description: "Its programs may fail, so that a failure on a sample is no mistake.",
        },
        grammar: {
          type: "string",
          file: "text",
          description: "A file with the forms that sweeps make programs of.",
        },
        reference: {
          type: "string",
          file: "interpreter",
          description: "Another interpreter, which defines the language in place of L-int.",
        },
      },
    },
    create: async (options, registry, config) =>
      (await import("./language.ts")).storeLanguage(options, registry, config),
  }),
  definePlugin({
    kind: "loader",
    name: "store-file-interpreter",
    summary: "The interpreter of your own language",
    loads: "interpreter",
    formats: ["rl"],
    language: "arl",
    interprets: "store",
    create: (_, registry) =>
      loader(async (program, config) =>
        (await import("./interpreter.ts")).fileInterpreter(program, registry, config!)
      ),
  }),
  definePlugin({
    kind: "loader",
    name: "store-file-inverter",
    summary: "An ARL program that turns a program's store into its inverse's",
    loads: "inverter",
    formats: ["rl"],
    language: "store",
    create: () => loader(async (program) => (await import("./inverter.ts")).fileInverter(program)),
  }),
  definePlugin({
    kind: "loader",
    name: "store-janus-file-interpreter",
    summary: "The interpreter of your own language, in Janus",
    loads: "interpreter",
    formats: ["ja", "janus", "j"],
    language: "janus",
    interprets: "store",
    create: (_, registry) => ({
      load: async (source, config) =>
        (await import("./janus.ts")).janusInterpreter(source, registry, config!),
    }),
  }),
  definePlugin({
    kind: "loader",
    name: "store-janus-file-inverter",
    summary: "A Janus program that turns a program's store into its inverse's",
    loads: "inverter",
    formats: ["ja", "janus", "j"],
    language: "store",
    create: () => ({ load: async (source) => (await import("./janus.ts")).janusInverter(source) }),
  }),
];
