/** The interpreter of ARL that is written in ARL. */
import { definePlugin, type Plugin } from "../../kit/mod.ts";
import { loader } from "../syntax/mod.ts";

export const plugins: readonly Plugin[] = [
  definePlugin({
    kind: "interpreter",
    name: "arl-interpreter",
    summary: "The self-interpreter: it computes, uses and uncomputes each expression",
    language: "arl",
    interprets: "arl",
    source: async () => (await import("./interpreter.ts")).source,
    create: async () => (await import("./interpreter.ts")).selfInterpreter(),
  }),
  definePlugin({
    kind: "loader",
    name: "arl-file-interpreter",
    summary: "Your own self-interpreter",
    loads: "interpreter",
    formats: ["rl"],
    language: "arl",
    interprets: "arl",
    create: () =>
      loader(async (program) => (await import("./interpreter.ts")).selfInterpreter(program)),
  }),
];
