/** The interpreter of ARL that is written in ARL. */
import { definePlugin, type Plugin } from "../../kit/mod.ts";
import { loader } from "../syntax/mod.ts";
import text from "./interpreter.rl" with { type: "text" };

const source = { name: "self-interpreter.rl", text };

const { load } = loader(async (program) =>
  (await import("./interpreter.ts")).selfInterpreter(program)
);

export const plugins: readonly Plugin[] = [
  definePlugin({
    kind: "interpreter",
    name: "arl-interpreter",
    summary: "The self-interpreter: it computes, uses and uncomputes each expression",
    language: "arl",
    interprets: "arl",
    source,
    create: () => load(source),
  }),
  definePlugin({
    kind: "loader",
    name: "arl-file-interpreter",
    summary: "Your own self-interpreter",
    loads: "interpreter",
    formats: ["rl"],
    language: "arl",
    interprets: "arl",
    create: () => ({ load }),
  }),
];
