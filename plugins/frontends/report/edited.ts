/** The interpreter that the reader edits. It is treated as a file, though none is read. */
import {
  createSlot,
  defaultLimits,
  pluginIn,
  Registry,
  type Source,
  sourceOf,
  VolteError,
} from "../../kit/mod.ts";
import type { Result } from "../shared/experiments.ts";
import { loadedFormats, withFiles } from "../shared/slot_files.ts";
import { readPasted } from "./reading.ts";
import { EDITED, type Setting } from "./state.ts";

/** The file that the edited interpreter is taken for, and a registry in which it is a plugin. */
export async function withEdited(registry: Registry, text: string): Promise<[Source, Registry]> {
  const formats = registry.all("loader").filter(({ loads }) => loads === "interpreter")
    .flatMap((loader) => loadedFormats(loader, registry));
  const pasted = { name: EDITED, text, format: formats[0] };
  const { format } = (await readPasted(pasted, registry, defaultLimits, [], formats)).source;
  const file = { name: `${EDITED}.${format}`, text };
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
  const plugin = pluginIn("L-int", config["L-int"].use, { L: config.L.use }, own);
  const text = (await sourceOf(plugin))?.text;
  if (text === undefined) return undefined;
  const [file, registry] = await withEdited(own, text),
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
