import { join } from "node:path";
import { VolteError } from "../../../kit/mod.ts";
import { makeFolder, statOf, writeWhole } from "../../shared/files.ts";
import { uninterrupted } from "../../shared/interrupts.ts";
import { shellWord } from "../../shared/shell.ts";
import type { Definition } from "../command.ts";

const EXAMPLES = new URL("../../../../examples/", import.meta.url);

export const starter: Definition<{ nested?: boolean }> = {
  operands: "DIR",
  summary: "write a small language to start from: interpreter, inverter, program, configuration",
  examples: ["new demo", "new nest --nested"],
  flags: { nested: { help: "write a structured language, with tests, loops and expressions" } },
  async run({ output }, [folder], { nested }) {
    const example = new URL(nested ? "nested/" : "starter/", EXAMPLES);
    const names = [...Deno.readDirSync(example)].map(({ name }) => name).sort();
    const files = names.map((name) => join(folder, name)),
      taken = files.find((path) => statOf(path));
    if (taken) {
      throw new VolteError({
        message: `this would overwrite ${taken}`,
        hint: "Name a new folder.",
      });
    }
    for (const path of files) output.reserve(path);
    const texts = names.map((name) => Deno.readTextFileSync(new URL(name, example)));
    await uninterrupted(() => {
      makeFolder(folder);
      texts.forEach((text, i) => writeWhole(files[i], text));
    });
    const config = shellWord(join(folder, "config.json"));
    const commands = ["experiment", "sweep", ...nested ? ["sweep --random 100 --length 30"] : []];
    const lines = commands.map((command) => `  volte ${command} --config ${config}\n`);
    output.emit(() => `${files.join("\n")}\n\nTry:\n${lines.join("")}`, () => ({ files }));
  },
};
