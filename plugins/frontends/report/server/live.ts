/** The page that the server sends for a state. */
import {
  checkConfig,
  combinations,
  type Config,
  type Fault,
  type Limits,
  locate,
  type Registry,
  type Store,
  unlessRefused,
  VolteError,
} from "../../../kit/mod.ts";
import { experiments, type Result, translatorToL } from "../../shared/experiments.ts";
import { type Html, markup } from "../../shared/html.ts";
import { defaultPrograms, extensionOf, findExample, type Subject } from "../../shared/programs.ts";
import type { Additions } from "../../shared/slot_files.ts";
import { clipLine } from "../bounds.ts";
import { applying, configure, switchingTo } from "./choices.ts";
import { controls, type Form } from "../sections/controls.ts";
import { editable, naming, withEdited } from "../edited.ts";
import { page } from "../page.ts";
import { readPasted } from "../reading.ts";
import { reproduction } from "../sections/reproduction.ts";
import { inputOf, tapeFlags } from "../sections/stepper/runs.ts";
import { sections } from "../sections/sections.ts";
import type { ProgramText, Setting, State } from "../state.ts";
import { verdict } from "../sections/verdict.ts";
import { type Invocation, readingFlags, rowsOf, setFlags, type View } from "../view.ts";

/** What the user who started the server chose. No request can change it. */
export interface Base extends Invocation {
  readonly configs: readonly Config[];
  readonly additions: Additions;
  /** The program to show first, if the configuration names one. */
  readonly program?: ProgramText;
  readonly limits: Limits;
  /** The time that one page may take. */
  readonly seconds: number;
}

/** The rows of a matrix, and the combinations that are looked through to find them. */
const MOST_ROWS = 200, MOST_COMBINATIONS = 20_000;

const MOST_WARNINGS = 5;

export function outOfTime(seconds: number): Fault {
  return {
    message: `stopped at the limit of ${seconds} seconds for one page`,
    hint: "Use volte report, or raise the server's --max-seconds.",
  };
}

/** The server's limits for work that starts now. */
export function timedLimits({ limits, seconds }: Base): Required<Limits> {
  const deadline = performance.now() + 1000 * seconds;
  const progress = (): void => {
    if (performance.now() > deadline) throw new VolteError(outOfTime(seconds), "limit");
  };
  return { ...limits, progress };
}

/** The text that a state names, if there is one. Only built-in names are looked up. */
function programTextOf(state: State, base: Base, registry: Registry): ProgramText | undefined {
  const { machine: text, program, settings } = state;
  if (program !== undefined) return findExample(program, registry);
  if (text !== undefined) {
    const format = state.format ??
      extensionOf(combinations(base.configs, registry)[0].L.use, registry);
    return { name: `machine.${format}`, text, format, start: state.start };
  }
  if (base.program) return base.program;
  const language = registry.all("language").find(({ name }) => name === new Map(settings).get("L"));
  const [first] = Object.keys(language?.examples ?? {});
  return findExample(first ?? defaultPrograms(base.configs, registry)[0], registry);
}

/** The form alone, with what was typed and what is wrong with it. */
export function faultPage(form: Form, faults: readonly Fault[], base: Base): string {
  const { state, registry } = form;
  const cause = clipLine(faults[0].message).replace(/^./, (letter) => letter.toUpperCase());
  const source = form.source ?? unlessRefused(() => programTextOf(state, base, registry));
  // deno-fmt-ignore
  return page("No result", markup`
    <section class="verdict"><h1 class="no">✗ No result</h1><p class="lead">${cause}.</p></section>
    ${controls({ ...form, source }, base.configs, faults)}`, true);
}

async function checked(
  settings: readonly Setting[],
  L: string,
  base: Base,
  registry: Registry,
): Promise<Config[]> {
  const size = settings.reduce((product, [, value]) => product * value.split(",").length, 1);
  const configs = configure(base.configs, settings, registry);
  if (size <= MOST_COMBINATIONS) {
    for (const config of configs) await checkConfig(config, registry);
    if (combinations(configs, registry, L).length <= MOST_ROWS) return configs;
  }
  const hint = "Fix one more choice, or use volte report.";
  throw new VolteError(
    { message: `the matrix passes the limit of ${MOST_ROWS} rows`, hint },
    "limit",
  );
}

/** The typed input as a sample, if it can be read. If not, the stepper tells why. */
function typedSample(subject: Subject, { input }: State, limits: Limits): Store[] {
  const sample = input && unlessRefused(() => inputOf(subject, input, limits));
  return sample ? [sample] : [];
}

function notices(
  { language, program }: Subject,
  dropped: readonly Setting[],
  { kept }: State,
): Html[] {
  const list = clipLine(dropped.map((setting) => setting.join("=")).join(", "));
  const warnings = (language.warnings?.(program) ?? []).slice(0, MOST_WARNINGS);
  return [
    ...warnings.map(({ message, at }) =>
      clipLine(`${at ? `Line ${locate(at).line}` : "Note"}: ${message}.`)
    ),
    list && `Left out, since it is for another language or plugin: ${list}.`,
    kept &&
    "This is too large for an address. The one above works only here, and only for a while: " +
      "to share or keep your work, save the files at the end of the page.",
  ].flatMap((text) => text ? markup`<p class="notice" role="status">${text}</p>` : []);
}

/** A mistake in what the reader typed is a page too. */
export async function livePage(state: State, base: Base, own: Registry): Promise<string> {
  const limits = timedLimits(base);
  let form: Form = { state, registry: own };
  try {
    const [file, registry] = state.interpreter === undefined
      ? [undefined, own]
      : await withEdited(own, state.interpreter);
    const given = programTextOf(state, base, own);
    if (!given) {
      throw new VolteError({
        message: `there is no built-in program ${JSON.stringify(state.program)}`,
        hint: "Pick one of those above, or paste a machine.",
      });
    }
    const reading = await readPasted(given, own, limits, base.configs), { source } = reading;
    form = { ...form, source, file };
    if ("error" in reading) throw reading.error;

    const { subject } = reading, translator = translatorToL(subject.languageName, own);
    const L = translator?.into ?? subject.languageName,
      switched = switchingTo(L, base.configs, own);
    const defaults = configure(base.configs, switched, own);
    const { kept, dropped } = applying(state.settings, L, defaults, own);
    form = { ...form, state: { ...state, settings: kept }, L, defaults };
    const settings = [...new Map([...switched, ...naming(kept, file)])];
    const configs = await checked(settings, L, base, registry);

    // An embedding serves only the symbols that it was made for.
    const inputs = translator?.embeds ? typedSample(subject, state, limits) : [],
      results: Result[] = [];
    for await (const result of experiments(subject, configs, registry, { limits, inputs })) {
      results.push(result);
      limits.progress(0);
    }
    const view: View = {
      registry,
      limits,
      id: (name) => name,
      state: { ...state, machine: source.text },
      flags: [...base.flags, ...setFlags(settings.map((setting) => setting.join("=")))],
      reading: findExample(source.name, own) ? [] : readingFlags(source),
      samples: inputs.flatMap((input) => tapeFlags(subject, input)),
      plugins: base.plugins,
      helpers: base.helpers,
    };
    const rows = rowsOf(results),
      edited = results.some((r) => r.config["L-int"].use === file?.name);
    const typed = [...state.machine === undefined ? [] : [source], ...edited ? [file!] : []];
    // deno-fmt-ignore
    return page(source.name, markup`
      ${await verdict(rows, view, notices(subject, dropped, state))}
      ${controls({ ...form, editable: await editable(results[0], registry) }, base.configs)}
      <div class="details">${await sections(rows, view)}${reproduction(results, view, typed)}</div>`, true);
  } catch (error) {
    if (!(error instanceof VolteError)) throw error;
    return faultPage(form, error.faults, base);
  }
}
