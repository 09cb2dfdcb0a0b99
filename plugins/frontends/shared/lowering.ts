/** Whatever takes a program of a language R also takes one that lowers to it. */
import type { Limits, Plugin, Registry, Store } from "../../kit/mod.ts";
import type { Subject } from "./programs.ts";
import { translated, type Translation } from "./translation.ts";

/** A translator is a lowering if it does not embed, and its results can be specialized. */
export function loweringOf(language: string, registry: Registry): Plugin<"translator"> | undefined {
  const isR = (name?: string): boolean => registry.serving("specializer", name) !== undefined;
  return registry.serving("translator", language, ({ embeds, into }) => !embeds && isR(into));
}

/** The formats of the languages that lower to one which has some of these. */
export function loweredFormats(formats: readonly string[], registry: Registry): string[] {
  return registry.all("language").flatMap((plugin) => {
    const into = loweringOf(plugin.name, registry)?.into;
    const own = into && registry.get("language", into).formats?.[0];
    return own && formats.includes(own) ? plugin.formats ?? [] : [];
  });
}

/** The program as it is, if its language `offers` what is wanted or has no lowering; else lowered. */
export async function loweredUnless(
  offers: unknown,
  subject: Subject,
  registry: Registry,
  limits: Limits,
): Promise<Translation> {
  const lowering = !offers && loweringOf(subject.languageName, registry);
  const same = (store: Store): Store => store;
  return lowering
    ? await translated(subject, lowering, registry, { limits })
    : { ...subject, inputFor: same, outputOf: same };
}

/** The program in a language for which there is a plugin of this kind, if lowering gets it there. */
export function servedBy(
  kind: "inverter" | "specializer" | "optimizer",
  subject: Subject,
  registry: Registry,
  limits: Limits,
): Promise<Translation> {
  return loweredUnless(registry.serving(kind, subject.languageName), subject, registry, limits);
}

/** What some inputs of the original are called in its translation. */
export function namesIn({ inputFor }: Translation, inputs: readonly string[]): string[] {
  return [...inputFor(new Map(inputs.map((name) => [name, null]))).keys()];
}
