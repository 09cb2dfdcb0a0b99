import { basename, join } from "node:path";
import { VolteError } from "../../../kit/mod.ts";
import type { Result } from "../../shared/experiments.ts";
import { configFiles, type Files, writeFolder } from "../../shared/folder.ts";
import { uninterrupted } from "../../shared/interrupts.ts";
import { extensionOf } from "../../shared/programs.ts";
import type { Session } from "../session.ts";

/** A result's programs, and a configuration that performs its experiment again from `folder`. */
async function filesOf(result: Result, folder: string, session: Session): Promise<Files> {
  const { config, programs, futamura, inversion, alternative } = result, { registry } = session;
  const sides = {
    L: { "program": programs.program, "inverse": programs.inverse },
    R: {
      "interpreter": programs.interpreter,
      "inverse-interpreter": programs.inverseInterpreter,
      "futamura": futamura.program,
      "inversion": inversion.program,
      "alternative-futamura": alternative.futamura.program,
      "alternative-inversion": alternative.inversion.program,
    },
  };
  const program = `program.${extensionOf(config.L.use, registry)}`;
  const files = configFiles(folder, config, [program], session.additions, registry);
  for (const side of ["L", "R"] as const) {
    const language = await registry.create("language", config[side].use);
    const format = extensionOf(config[side].use, registry);
    for (const [stem, program] of Object.entries(sides[side])) {
      files.set(`${stem}.${format}`, language.print(program, format));
    }
  }
  return files;
}

/** One result goes into the folder itself, several into a folder each. */
export async function writePrograms(
  folder: string,
  results: readonly Result[],
  session: Session,
): Promise<void> {
  const files = new Map<string, string>();
  for (const [i, result] of results.entries()) {
    const stem = basename(result.program).replace(/\.\w+$|[<>\p{Cc}]/gu, "");
    const inside = results.length === 1 ? "." : `${i + 1}-${stem}`;
    for (const [name, text] of await filesOf(result, join(folder, inside), session)) {
      const path = join(folder, inside, name);
      session.output.reserve(path);
      if (session.inputs.has(path) && Deno.readTextFileSync(path) !== text) {
        const hint = "Choose another folder.";
        throw new VolteError({ message: `--out would overwrite ${path}, which is an input`, hint });
      }
      files.set(join(inside, name), text);
    }
  }
  await uninterrupted(() => writeFolder(folder, files));
}
