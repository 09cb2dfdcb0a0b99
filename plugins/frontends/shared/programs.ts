/** Programs as front ends meet them: in a text of some format, or built in. */
import {
  choicesIn,
  combinations,
  type Config,
  defaultLimits,
  type Language,
  type Limits,
  type Options,
  type Plugin,
  type Registry,
  type Resolved,
  type Source,
  unlessRefused,
  VolteError,
} from "../../kit/mod.ts";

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

/** How to read a program. */
export interface Reading {
  /** The default is the name's extension. */
  readonly format?: string;
  readonly limits?: Limits;
  /** They decide between languages that share a format. */
  readonly configs?: readonly Config[];
  /** For the language, such as a start state. */
  readonly options?: Options;
}

/** The format that a file's name, or `named`, stands for. */
export function formatOf(name: string, named?: string): string {
  return (named ?? /\.[^./\\]*$/.exec(name)?.[0] ?? "").replace(/^\./, "").toLowerCase();
}

/** The first combination that takes programs of a language, or of any, if there is one. */
export function firstCombination(
  configs: readonly Config[],
  registry: Registry,
  language?: string,
): Resolved | undefined {
  if (configs.length === 0) return undefined;
  return unlessRefused(() => combinations(configs, registry, language)[0]);
}

function languagesFor(source: Source, registry: Registry, named?: string): Plugin<"language">[] {
  const format = formatOf(source.name, named), all = registry.all("language");
  const owners = all.filter(({ formats }) => formats?.includes(format));
  const likely = owners.filter((plugin) => plugin.recognizes?.(source, format) ?? true);
  if (owners.length > 0) return likely.length > 0 ? likely : owners;
  const formats = new Set(all.flatMap(({ formats = [] }) => formats));
  throw new VolteError({
    message: named === undefined
      ? `cannot tell the format of ${source.name}`
      : `there is no format ${JSON.stringify(named)}`,
    hint: `Name one with --format: ${[...formats].join(", ")}.`,
  });
}

/** The options that the configurations give a language in the slot R. */
function optionsAsR({ name, options }: Plugin, configs: readonly Config[]): Options {
  const chosen = configs.flatMap((config) => choicesIn(config, "R"))
    .filter(({ use = name }) => [use].flat().includes(name));
  return Object.fromEntries(
    Object.keys(options?.properties ?? {}).flatMap((key) => {
      const values = new Set(chosen.flatMap((choice) => choice[key] ?? []));
      if (values.size <= 1) return [...values].map((value) => [key, value]);
      throw new VolteError({ message: `this takes one R.${key}, not a list`, path: ["R", key] });
    }),
  );
}

/** Parses a program in the language that owns its format. */
export async function readProgram(
  source: Source,
  registry: Registry,
  { format, limits = defaultLimits, configs = [], options = {} }: Reading = {},
): Promise<Subject> {
  const languages = languagesFor(source, registry, format);
  const fitting = languages.map(({ name }) => firstCombination(configs, registry, name));
  const config = fitting.find(Boolean), plugin = languages[config ? fitting.indexOf(config) : 0];
  const stray = Object.keys(options).find((key) => !plugin.options?.properties[key]);
  if (stray) {
    throw new VolteError({
      message:
        `--${stray} does not apply to ${source.name}, which is in the language ${plugin.name}`,
    });
  }
  const { use: _, ...asL } = config?.L ?? { use: "" };
  const all = { ...asL, ...optionsAsR(plugin, configs), ...options };
  const language = await registry.create("language", plugin, all, config);
  const program = language.parse(source, formatOf(source.name, format), limits);
  return { name: source.name, languageName: plugin.name, language, program };
}

/** The text and format of a built-in program, if there is one of that name. */
export function findExample(
  name: string,
  registry: Registry,
): (Source & { format: string }) | undefined {
  const plugin = registry.all("language").find(({ examples = {} }) =>
    Object.hasOwn(examples, name)
  );
  return plugin && { name, text: plugin.examples![name].text, format: plugin.formats![0] };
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

/** The extension that a language's files usually have. */
export function extensionOf(language: string, registry: Registry): string {
  return registry.get("language", language).formats?.[0] ?? "txt";
}

/** Some lines as comments in a language, or nothing if it has none. */
export function commented({ comment }: Language, text: string): string {
  return comment ? text.replace(/^.+/gm, (line) => `${comment} ${line}`) : "";
}
