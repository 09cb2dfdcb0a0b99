/** Ordinary deterministic Turing machines. Each format is a language, so it loads only its own library. */
import type { Plugin, Source } from "../../../core/mod.ts";
import type { Machine } from "./machine.ts";

function format(
  name: string,
  formats: string[],
  summary: string,
  load: () => Promise<(source: Source) => Machine>,
): Plugin {
  return {
    kind: "language",
    name,
    summary,
    formats,
    create: async () => (await import("./language.ts")).ordinary(await load()),
  };
}

export const plugins: readonly Plugin[] = [
  format(
    "turingmachine.io",
    ["yaml", "yml"],
    "Ordinary machines in the YAML of turingmachine.io",
    async () => (await import("./yaml.ts")).parseYaml,
  ),
  format(
    "morphett",
    ["tm"],
    "Ordinary machines for Morphett's simulator",
    async () => (await import("./morphett.ts")).parseMorphett,
  ),
  format(
    "bbchallenge",
    ["bb"],
    "Ordinary machines in bbchallenge notation",
    async () => (await import("./bbchallenge.ts")).parseBbchallenge,
  ),
  format(
    "jflap",
    ["jff"],
    "Ordinary machines from JFLAP, with up to five tapes",
    async () => (await import("./jflap.ts")).parseJflap,
  ),
];
