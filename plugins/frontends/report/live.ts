/** The page that the server sends for a state. */
import {
  checkConfig,
  combinations,
  type Config,
  type Fault,
  type Limits,
  type Registry,
  VolteError,
} from "../../kit/mod.ts";
import { experiments, type Result } from "../shared/experiments.ts";
import { markup } from "../shared/html.ts";
import {
  defaultPrograms,
  extensionOf,
  findExample,
  readProgram,
  type Subject,
} from "../shared/programs.ts";
import type { Additions } from "../shared/slot_files.ts";
import { controls } from "./controls.ts";
import { page } from "./page.ts";
import { type Invocation, reproduction } from "./reproduction.ts";
import { sections } from "./sections.ts";
import { configure, type ProgramText, type State } from "./state.ts";
import { verdict } from "./verdict.ts";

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

const MOST_COMBINATIONS = 200;

export function outOfTime(seconds: number): Fault {
  return {
    message: `stopped at the limit of ${seconds} seconds for one page`,
    hint: "Use volte report, or raise the server's --max-seconds.",
  };
}

/** The format of the server's own L, for a text that names none. */
function usualFormat({ configs }: Base, registry: Registry): string {
  return extensionOf(combinations(configs, registry)[0].L.use, registry);
}

/** The text that a state names. Only built-in names are looked up. */
function sourceOf(state: State, base: Base, registry: Registry): ProgramText {
  const { machine: text, format = usualFormat(base, registry) } = state;
  if (text !== undefined) return { name: `machine.${format}`, text, format };
  if (state.program === undefined && base.program) return base.program;
  const name = state.program ??
    defaultPrograms(configure(base.configs, state, registry), registry)[0];
  const example = findExample(name, registry);
  if (example) return example;
  throw new VolteError({
    message: `there is no built-in program ${JSON.stringify(name)}`,
    hint: "Pick one of those above, or paste a machine.",
  });
}

/** Reads a text in the chosen format or, since people paste without choosing, in the one other that takes it. */
async function readTyped(
  source: ProgramText,
  registry: Registry,
  limits: Limits,
  configs: readonly Config[],
): Promise<{ source: ProgramText; subject: Subject }> {
  const read = async (source: ProgramText): ReturnType<typeof readTyped> => ({
    source,
    subject: await readProgram(source, registry, { format: source.format, limits, configs }),
  });
  try {
    return await read(source);
  } catch (error) {
    if (!(error instanceof VolteError) || error.kind === "limit") throw error;
    const formats = registry.all("language").flatMap(({ formats = [] }) => formats).filter((
      format,
    ) => format !== source.format);
    const tries = await Promise.allSettled(
      formats.map((format) => read({ ...source, name: `machine.${format}`, format })),
    );
    const readings = tries.flatMap((reading) =>
      reading.status === "fulfilled" ? [reading.value] : []
    );
    if (new Set(readings.map(({ subject }) => subject.languageName)).size === 1) return readings[0];
    throw error;
  }
}

/** The form alone, with what was typed and what is wrong with it. */
export function faultPage(
  state: State,
  base: Base,
  registry: Registry,
  faults: readonly Fault[],
  source?: ProgramText,
): string {
  const cause = faults[0].message.replace(/^./, (letter) => letter.toUpperCase());
  // deno-fmt-ignore
  return page("No result", markup`
    <section class="verdict"><h1 class="no">✗ No result</h1><p class="lead">${cause}.</p></section>
    ${controls(registry, base.configs, state, { source, faults })}`);
}

/** A mistake in what the reader typed is a page too. */
export async function livePage(state: State, base: Base, registry: Registry): Promise<string> {
  const deadline = performance.now() + 1000 * base.seconds;
  const progress = (): void => {
    if (performance.now() > deadline) throw new VolteError(outOfTime(base.seconds), "limit");
  };
  const limits = { ...base.limits, progress };
  let source: ProgramText | undefined;
  try {
    if (state.machine !== undefined) source = sourceOf(state, base, registry);
    const size = state.settings.reduce(
      (product, [, value]) => product * value.split(",").length,
      1,
    );
    if (size > MOST_COMBINATIONS) {
      throw new VolteError({
        message: `the matrix passes the limit of ${MOST_COMBINATIONS} combinations`,
      }, "limit");
    }
    const configs = configure(base.configs, state, registry);
    for (const config of configs) await checkConfig(config, registry);
    source ??= sourceOf(state, base, registry);
    const results: Result[] = [];
    const read = await readTyped(source, registry, limits, configs);
    source = read.source;
    for await (const result of experiments(read.subject, configs, registry, { limits })) {
      results.push(result);
      progress();
    }
    const id = (name: string): string => name;
    const flags = [
      ...base.flags,
      ...state.settings.flatMap(([key, value]) => ["--set", `${key}=${value}`]),
    ];
    // deno-fmt-ignore
    return page(source.name, markup`
      ${verdict(results, id)}
      ${controls(registry, base.configs, state, { source, config: results[0].config })}
      <div class="details">
        ${await sections(results, { registry, limits, state, id })}
        ${reproduction(results, { ...base, flags }, state.machine === undefined ? undefined : source)}
      </div>`);
  } catch (error) {
    if (!(error instanceof VolteError)) throw error;
    return faultPage(state, base, registry, error.faults, source);
  }
}
