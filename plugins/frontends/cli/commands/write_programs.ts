import { basename, dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { type Result, VolteError } from "../../../../core/mod.ts";
import { makeFolder, writeWhole } from "../../shared/files.ts";
import type { Session } from "../session.ts";

/** The paths of a session's plugin modules, as seen from a folder. */
export function pluginPaths({ modules }: Session, folder: string): string[] {
  return modules.map((url) => url.startsWith("file:") ? relative(folder, fileURLToPath(url)) : url);
}

/** A result's programs by path, and a configuration that performs its experiment again. */
async function filesOf(
  result: Result,
  folder: string,
  session: Session,
): Promise<[string, string][]> {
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
  const files: [string, string][] = [];
  for (const side of ["L", "R"] as const) {
    const language = await registry.create("language", config[side].use),
      format = registry.get("language", config[side].use).formats?.[0];
    for (const [stem, program] of Object.entries(sides[side])) {
      files.push([`${stem}.${format ?? "txt"}`, language.print(program, format)]);
    }
  }
  const again = { ...config, programs: [files[0][0]], plugins: pluginPaths(session, folder) };
  files.push(["config.json", `${JSON.stringify(again, null, 2)}\n`]);
  return files.map(([name, text]) => [join(folder, name), text]);
}

/** One result goes into the folder itself, several into a folder each. */
export async function writePrograms(
  folder: string,
  results: readonly Result[],
  session: Session,
): Promise<void> {
  const files: [string, string][] = [];
  for (const [i, result] of results.entries()) {
    const stem = basename(result.program).replace(/\.\w+$|[<>]/g, "");
    files.push(
      ...await filesOf(
        result,
        results.length === 1 ? folder : join(folder, `${i + 1}-${stem}`),
        session,
      ),
    );
  }
  const input = files.find(([path, text]) => session.wouldOverwrite(path, text));
  if (input) {
    throw new VolteError({
      message: `--out would overwrite ${input[0]}, which is an input`,
      hint: "Choose another folder.",
    });
  }
  for (const [path, text] of files) {
    makeFolder(dirname(path));
    writeWhole(path, text);
  }
}
