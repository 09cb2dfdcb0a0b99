/** The interpreter that the reader edits. It is treated as a file, though none is read. */
import { createSlot, pluginIn, Registry, type Source, VolteError } from "../../kit/mod.ts";
import type { Result } from "../shared/experiments.ts";
import { withFiles } from "../shared/slot_files.ts";
import { EDITED, type Setting } from "./state.ts";

/** The file that the edited interpreter is taken for, and a registry in which it is a plugin. */
export function withEdited(registry: Registry, text: string): [Source, Registry] {
  const loader = registry.all("loader").find(({ loads }) => loads === "interpreter");
  const file = { name: `${EDITED}.${loader?.formats?.[0]}`, text };
  const others = new Registry().register(...registry.all().filter((p) => p.name !== file.name));
  return [file, withFiles(others, [{ ...file, kind: "interpreter" }])];
}

/** The settings with the name of a file in place of `EDITED`. */
export function naming(settings: readonly Setting[], file?: Source): Setting[] {
  return settings.map(([key, value]) => [
    key,
    value.split(",").map((name) => file && key === "L-int" && name === EDITED ? file.name : name)
      .join(","),
  ]);
}

/** The text to start from: the interpreter's source or, if that would not fit p, the program made from it. */
export async function editable(
  { config, programs }: Result,
  own: Registry,
): Promise<string | undefined> {
  const text = pluginIn("L-int", config["L-int"].use, { L: config.L.use }, own)?.source?.text;
  if (text === undefined) return undefined;
  const [file, registry] = withEdited(own, text),
    trial = { ...config, "L-int": { use: file.name } };
  if (!pluginIn("L-int", file.name, { L: config.L.use, R: config.R.use }, registry)) {
    return undefined;
  }
  try {
    (await createSlot("L-int", trial, registry)).programFor(programs.program);
    return text;
  } catch (error) {
    if (!(error instanceof VolteError)) throw error;
    return (await createSlot("R", config, registry)).print(programs.interpreter);
  }
}
