/** Reads a pasted text. People paste without choosing a format, so each is tried. */
import { type Config, type Limits, type Registry, VolteError } from "../../kit/mod.ts";
import { translatorToL } from "../shared/experiments.ts";
import { firstCombination, readProgram, type Subject } from "../shared/programs.ts";
import type { ProgramText } from "./state.ts";

/** A text in one format, with its program or what is wrong with it. */
export type Pasted =
  & { readonly source: ProgramText }
  & ({ readonly subject: Subject } | { readonly error: VolteError });

/** Whether the machines of a format can be started in any state. */
export function takesStart(format: string, registry: Registry): boolean {
  return registry.all("language").some(({ formats, options }) =>
    formats?.includes(format) && options?.properties.start
  );
}

/** Whether a language recognizes a text. One that also recognizes an empty text does not count. */
function isRecognized(source: ProgramText, registry: Registry): boolean {
  const { format } = source;
  return registry.all("language").some((plugin) =>
    plugin.formats?.includes(format) && plugin.recognizes?.(source, format) &&
    !plugin.recognizes({ ...source, text: "" }, format)
  );
}

function canBeTried(
  { languageName }: Subject,
  registry: Registry,
  configs: readonly Config[],
): boolean {
  return Boolean(
    translatorToL(languageName, registry) ??
      firstCombination([...configs, {}], registry, languageName),
  );
}

/**
 * The text in its own format, or else in the first that takes it, or else in the one that reads
 * furthest. It must be able to serve as p, unless `only` names the formats to try.
 */
export async function readPasted(
  given: ProgramText,
  registry: Registry,
  limits: Limits,
  configs: readonly Config[],
  only?: readonly string[],
): Promise<Pasted> {
  const others = only ?? registry.all("language").flatMap(({ formats = [] }) => formats);
  const failures: (Pasted & { recognized: number; reached: number })[] = [];
  for (const format of new Set([given.format, ...others])) {
    const chosen = format === given.format, name = chosen ? given.name : `machine.${format}`;
    const start = takesStart(format, registry) ? given.start : undefined;
    const source = { name, text: given.text, format, start }, options = start ? { start } : {};
    try {
      const subject = await readProgram(source, registry, { format, limits, configs, options });
      if (chosen || only || canBeTried(subject, registry, configs)) return { source, subject };
    } catch (error) {
      if (!(error instanceof VolteError)) throw error;
      if (error.kind === "limit" && chosen) return { source, error };
      const reached = Math.min(...error.faults.map(({ at }) => at?.offset ?? -1));
      failures.push({ source, error, reached, recognized: +isRecognized(source, registry) });
    }
  }
  // A slip in line 1 stops the right format as early as the others, so being recognized goes first.
  return failures.sort((a, b) => b.recognized - a.recognized || b.reached - a.reached)[0];
}
