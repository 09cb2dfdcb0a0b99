/** Reversible Turing machines with any number of tapes, their inverters and their interpreters. */
import { loader } from "../../arl/mod.ts";
import { definePlugin, type Plugin } from "../../kit/mod.ts";
import { inversionOf, orderOption } from "../shared/mod.ts";
import { interpreter, lopsided, mirrored } from "./interpreter.ts";
import { invert, invertPadding } from "./invert.ts";
import { rtm } from "./language.ts";
import { actions } from "./machine.ts";
import copy from "./examples/copy.rtm" with { type: "text" };
import dec from "./examples/dec.rtm" with { type: "text" };
import flip from "./examples/flip.rtm" with { type: "text" };
import gray from "./examples/gray.rtm" with { type: "text" };
import inc from "./examples/inc.rtm" with { type: "text" };
import parity from "./examples/parity.rtm" with { type: "text" };
import rotate from "./examples/rotate.rtm" with { type: "text" };

export const plugins: readonly Plugin[] = [
  definePlugin({
    kind: "language",
    name: "rtm",
    summary: "Reversible Turing machines, with any number of tapes",
    formats: ["rtm", "spec"],
    recognizes: ({ text }, format) =>
      format === "rtm"
        ? /^[ \t]*(start|final)[ \t]*:/im.test(text)
        : text.matchAll(/\b(Start|Final|End|Rules)\s*=/g).drop(1).some(Boolean),
    examples: {
      inc: { summary: "Adds 1 to a binary number", text: inc },
      dec: { summary: "Subtracts 1: the inverse of inc", text: dec },
      flip: { summary: "Complements every bit", text: flip },
      gray: { summary: "Turns binary into Gray code", text: gray },
      parity: { summary: "Appends a parity bit", text: parity },
      rotate: { summary: "Moves the last bit to the front", text: rotate },
      copy: { summary: "Copies tape 1 to tape 2", text: copy },
    },
    options: {
      properties: {
        tapes: {
          type: "integer",
          minimum: 1,
          maximum: 16,
          default: 1,
          description: "The tapes of the machines that sweeps make.",
        },
      },
    },
    create: ({ tapes }) => rtm(tapes),
  }),
  definePlugin({
    kind: "inverter",
    name: "rtm-inverter",
    summary: "Inverts each rule, and swaps the start and final states",
    language: "rtm",
    options: orderOption,
    create: ({ order }) => ({
      invert: (machine, limits) => invert(machine, order, limits),
      inversion: inversionOf(actions, order),
    }),
  }),
  definePlugin({
    kind: "inverter",
    name: "rtm-padding-inverter",
    summary: "Correct, but leaves an artifact: one more rule that does nothing",
    language: "rtm",
    options: orderOption,
    create: ({ order }) => ({
      invert: (machine, limits) => invertPadding(machine, order, limits),
    }),
  }),
  definePlugin({
    kind: "interpreter",
    name: "rtm-interpreter",
    summary: "Its tape operations are their own mirror image",
    language: "arl",
    interprets: "rtm",
    options: {
      properties: {
        mirror: {
          type: "boolean",
          default: true,
          description: "Write several tapes in the reverse of the order that cleared them.",
        },
      },
    },
    source: mirrored,
    create: ({ mirror }) => interpreter(mirrored, mirror),
  }),
  definePlugin({
    kind: "interpreter",
    name: "rtm-lopsided-interpreter",
    summary: "Correct, but asserts the old symbol and not the new one",
    language: "arl",
    interprets: "rtm",
    source: lopsided,
    create: () => interpreter(lopsided, true),
  }),
  definePlugin({
    kind: "interpreter",
    name: "rtm-structured-interpreter",
    summary: "For one tape, in structured ARL: one procedure and its uncall do all the shifting",
    language: "arl",
    interprets: "rtm",
    source: async () => (await import("./structured_interpreter.ts")).source,
    create: async () => (await import("./structured_interpreter.ts")).interpreter(),
  }),
  definePlugin({
    kind: "interpreter",
    name: "rtm-janus-interpreter",
    summary: "For one tape, in Janus: the tape is two stacks, and one procedure shifts it",
    language: "janus",
    interprets: "rtm",
    source: async () => (await import("./janus_interpreter.ts")).source,
    async create(_options, _registry, config) {
      const { interpreter, source } = await import("./janus_interpreter.ts");
      return interpreter(source, config?.R);
    },
  }),
  definePlugin({
    kind: "loader",
    name: "rtm-file-interpreter",
    summary: "Your own interpreter",
    loads: "interpreter",
    formats: ["rl"],
    language: "arl",
    interprets: "rtm",
    options: {
      properties: {
        layout: {
          type: "string",
          enum: ["declared", "paper", "flat"],
          default: "declared",
          description: "The layout of its rules, where the names of its inputs do not tell it.",
        },
      },
    },
    create: ({ layout }) =>
      loader(async (program) =>
        (await import("./file_interpreter.ts")).fileInterpreter(program, layout)
      ),
  }),
  definePlugin({
    kind: "loader",
    name: "rtm-janus-file-interpreter",
    summary: "Your own interpreter, in Janus",
    loads: "interpreter",
    formats: ["ja", "janus", "j"],
    language: "janus",
    interprets: "rtm",
    create: () => ({
      load: async (source, config) =>
        (await import("./janus_interpreter.ts")).interpreter(source, config?.R),
    }),
  }),
];
