import { definePlugin, type Plugin } from "../kit/mod.ts";
import { arl } from "./mod.ts";

export const plugins: readonly Plugin[] = [
  definePlugin({
    kind: "language",
    name: "arl",
    summary: "The paper's reversible flowchart language",
    formats: ["rl", "out", "norm", "spec"],
    recognizes: ({ text }, format) =>
      format !== "spec" || /\bProgram\s*=\s*['’‘]\(\s*arl\b/.test(text),
    create: () => arl,
  }),
];
