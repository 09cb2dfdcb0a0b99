import { join } from "node:path";
import { VolteError } from "../../../kit/mod.ts";
import { makeFolder, statOf, writeWhole } from "../../shared/files.ts";
import { uninterrupted } from "../../shared/interrupts.ts";
import { shellWord } from "../../shared/shell.ts";
import type { Definition } from "../command.ts";

const STARTER = new URL("../../../../examples/starter/", import.meta.url);

export const starter: Definition = {
  operands: "DIR",
  summary: "write a small language to start from: interpreter, inverter, program, configuration",
  examples: ["new demo"],
  async run({ output }, [folder]) {
    const names = [...Deno.readDirSync(STARTER)].map(({ name }) => name).sort();
    const files = names.map((name) => join(folder, name)),
      taken = files.find((path) => statOf(path));
    if (taken) {
      throw new VolteError({
        message: `this would overwrite ${taken}`,
        hint: "Name a new folder.",
      });
    }
    for (const path of files) output.reserve(path);
    const texts = names.map((name) => Deno.readTextFileSync(new URL(name, STARTER)));
    await uninterrupted(() => {
      makeFolder(folder);
      texts.forEach((text, i) => writeWhole(files[i], text));
    });
    const config = shellWord(join(folder, "config.json"));
    const lines = ["experiment", "sweep"].map((command) =>
      `  volte ${command} --config ${config}\n`
    );
    output.emit(() => `${files.join("\n")}\n\nTry:\n${lines.join("")}`, () => ({ files }));
  },
};
