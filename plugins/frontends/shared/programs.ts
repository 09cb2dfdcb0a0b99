import { checkConfig, type Config, expand } from "../../../core/config/slots.ts";
import { type Fault, type Source, VolteError } from "../../../core/errors.ts";
import { type Experiment, performExperiment } from "../../../core/experiment/experiment.ts";
import type { Language } from "../../../core/language.ts";
import { defaultLimits, type Limits } from "../../../core/limits.ts";
import type { Registry } from "../../../core/registry.ts";
import { createSetup, resolve, type Resolved } from "../../../core/config/resolve.ts";

/** A well-formed program with its language. */
export interface Subject {
  /** Its file name or built-in name. */
  readonly name: string;
  /** The registered name of its language. */
  readonly languageName: string;
  /** Its language. */
  readonly language: Language;
  /** The program. */
  readonly program: unknown;
}

/** The experiment on one program under one combination. */
export interface Result extends Experiment {
  /** The program's name. */
  readonly program: string;
  /** The program as it was given, if it had to be made reversible first. */
  readonly original?: Subject;
  /** A few words on the program, or on its embedding. */
  readonly summary?: string;
}

/** Parses a program in the language that owns `format`, which defaults to the name's extension. */
export async function readProgram(
  source: Source,
  registry: Registry,
  { format, limits = defaultLimits }: { format?: string; limits?: Limits } = {},
): Promise<Subject> {
  const extension = (format ?? /\.[^./\\]*$/.exec(source.name)?.[0] ?? "").replace(/^\./, "")
    .toLowerCase();
  const languages = registry.all("language");
  const plugin = languages.find(({ formats }) => formats?.includes(extension));
  if (!plugin) {
    throw new VolteError({
      message: format === undefined
        ? `cannot tell the format of ${source.name}`
        : `there is no format ${JSON.stringify(format)}`,
      hint: `Name one with --format: ${languages.flatMap((l) => l.formats ?? []).join(", ")}.`,
    });
  }
  const language = await registry.create("language", plugin.name);
  const program = language.parse(source, extension, limits);
  return { name: source.name, languageName: plugin.name, language, program };
}

/** The text and format of a built-in program, if there is one of that name. */
export function findExample(
  name: string,
  registry: Registry,
): (Source & { format: string }) | undefined {
  const plugin = registry.all("language").find(({ examples }) =>
    Object.hasOwn(examples ?? {}, name)
  );
  return plugin && { name, text: plugin.examples![name].text, format: plugin.formats![0] };
}

/** The subject itself if its language is reversible; otherwise its embedding. */
async function embedded(subject: Subject, registry: Registry, limits: Limits): Promise<Subject> {
  const { reversal } = subject.language;
  if (!reversal) return subject;
  return {
    name: subject.name,
    languageName: reversal.language,
    language: await registry.create("language", reversal.language),
    program: reversal.embed(subject.program, [], limits),
  };
}

/**
 * The distinct combinations of a configuration that fit together and, if given, fit `language`.
 * The others are passed to `skip`; if none fits, the first one's error is thrown.
 */
export function combinations(
  configs: readonly Config[],
  registry: Registry,
  language?: string,
  skip?: (fault: Fault) => void,
): Resolved[] {
  const fitting = new Map<string, Resolved>();
  const misfits: VolteError[] = [];
  for (const combination of configs.flatMap((config) => expand(config, registry))) {
    try {
      const resolved = resolve(combination, registry, language);
      fitting.set(JSON.stringify(resolved), resolved);
    } catch (error) {
      if (!(error instanceof VolteError)) throw error;
      misfits.push(error);
    }
  }
  if (fitting.size === 0) {
    throw misfits[0] ?? new VolteError({ message: "the list of configurations is empty" });
  }
  new Map(misfits.map((error) => [error.message, error.faults[0]])).forEach((fault) =>
    skip?.(fault)
  );
  return [...fitting.values()];
}

/** The first built-in program of each L that the configurations allow. */
export function defaultPrograms(configs: readonly Config[], registry: Registry): string[] {
  const languages = new Set(combinations(configs, registry).map(({ L }) => L.use));
  return [...languages].map((name) => {
    const [first] = Object.keys(registry.get("language", name).examples ?? {});
    if (first) return first;
    throw new VolteError({ message: `L ${name} has no built-in program`, hint: "Name a file." });
  });
}

/** Performs the experiment on a program under every combination of the configurations. */
export async function* experiments(
  subject: Subject,
  configs: readonly Config[],
  registry: Registry,
  { limits = defaultLimits, skip }: { limits?: Limits; skip?: (fault: Fault) => void } = {},
): AsyncGenerator<Result> {
  for (const config of configs) await checkConfig(config, registry);
  const reversible = await embedded(subject, registry, limits);
  const summary = reversible.language.summarize?.(reversible.program);
  for (const config of combinations(configs, registry, reversible.languageName, skip)) {
    const setup = await createSetup(config, registry);
    let experiment: Experiment;
    try {
      experiment = performExperiment(setup, reversible.program, limits);
    } catch (error) {
      if (!(error instanceof VolteError) || error.kind !== "limit") throw error;
      throw new VolteError(
        error.faults.map((fault) => ({
          ...fault,
          message: `for ${subject.name}, ${fault.message}`,
        })),
        "limit",
      );
    }
    yield {
      program: subject.name,
      original: reversible === subject ? undefined : subject,
      summary,
      ...experiment,
    };
  }
}
