import { join } from "node:path";
import { VolteError } from "../../../kit/mod.ts";
import { makeFolder, statOf, writeWhole } from "../../shared/files.ts";
import { shellWord } from "../../shared/shell.ts";
import type { Definition } from "../command.ts";

const STARTER = new URL("../../../../examples/starter/", import.meta.url);

export const starter: Definition = {
  operands: "DIR",
  summary: "write a small language to start from: interpreter, inverter, program, configuration",
  examples: ["new demo"],
  run({ output }, [folder]) {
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
    makeFolder(folder);
    names.forEach((name, i) => writeWhole(files[i], Deno.readTextFileSync(new URL(name, STARTER))));
    const config = shellWord(join(folder, "config.json"));
    const lines = ["experiment", "sweep"].map((command) =>
      `  volte ${command} --config ${config}\n`
    );
    output.emit(() => `${files.join("\n")}\n\nTry:\n${lines.join("")}`, () => ({ files }));
  },
};
