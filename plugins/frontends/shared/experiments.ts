/** The experiment on one program, under each combination of some configurations. */
import {
  amended,
  combinations,
  type Config,
  createSetup,
  type Experiment,
  type Fault,
  Judge,
  type Limits,
  performExperiment,
  type Plugin,
  type Registry,
  type Sampling,
  VolteError,
} from "../../kit/mod.ts";
import { THOROUGH } from "./effort.ts";
import { loweringOf } from "./lowering.ts";
import { optimizedCost } from "./optimized.ts";
import type { Subject } from "./programs.ts";
import { optimizerOf } from "./transform.ts";
import { translated, type Translation, translatorFrom } from "./translation.ts";

/** The experiment on one program under one combination. */
export interface Result extends Experiment {
  /** The program's name. */
  readonly program: string;
  /** The program as it was given, if it had to be made reversible first. */
  readonly original?: Subject;
  /** What it was then made into. */
  readonly embedding?: Translation;
  /** Whether it was written in another language, and lowered. */
  readonly lowered: boolean;
  /** A few words on the program, or on its embedding. */
  readonly summary?: string;
  /** Whether the texts alone were asked for. */
  readonly textsOnly: boolean;
  /** What runs the programs of L besides L-int, if anything does. */
  readonly secondOpinion?: "simulator" | "reference";
  /** For a language that an interpreter defines: the costs of the optimized residuals of (1) and (2). */
  readonly optimized: readonly (number | undefined)[];
}

/** What an experiment is held to. */
export interface Conditions extends Sampling {
  readonly limits: Limits;
  /** Is told of each combination that does not fit. */
  readonly skip?: (fault: Fault) => void;
}

/** What makes a language's programs fit to be a p: its lowering if it has no interpreter, or an embedding. */
export function translatorToL(
  language: string,
  registry: Registry,
): Plugin<"translator"> | undefined {
  const isL = registry.all("interpreter").some(({ interprets }) => interprets === language);
  return !isL && loweringOf(language, registry) || translatorFrom(language, true, registry);
}

/** Performs the experiment under every combination of these checked configurations. */
export async function* experiments(
  subject: Subject,
  configs: readonly Config[],
  registry: Registry,
  { limits, inputs = [], check, skip }: Conditions,
): AsyncGenerator<Result> {
  const translator = translatorToL(subject.languageName, registry);
  const translation = translator &&
    await translated(subject, translator, registry, { limits, inputs });
  const embedding = translator?.embeds ? translation : undefined;
  const { language, languageName, program } = translation ?? subject;
  const lowered = translation !== embedding;
  // An embedding carries its machine's samples, but a lowering need not.
  const own = lowered && !subject.language.guessesSamples &&
      subject.language.samples?.(subject.program, limits) || [];
  const samples = translation ? [...inputs, ...own].map(translation.inputFor) : inputs;
  const about = {
    program: subject.name,
    original: embedding && subject,
    embedding,
    lowered,
    summary: language.summarize?.(program),
    textsOnly: check === 0,
  };
  for (const config of combinations(configs, registry, languageName, skip)) {
    const setup = await createSetup(config, registry);
    try {
      const judge = new Judge(setup, limits, THOROUGH);
      const experiment = performExperiment(judge, program, { inputs: samples, check });
      const { runBy = "simulator" } = setup.L;
      // Whoever writes an interpreter wants to know what is left of it. Others need not wait for that.
      const optimizer = setup.L.runBy && await optimizerOf(config.R.use, registry);
      const optimized = [
        optimizedCost(experiment, experiment.programs.inverse, setup, optimizer, limits)?.cost,
        optimizedCost(experiment.alternative, program, setup, optimizer, limits)?.cost,
      ];
      const secondOpinion = runBy === "interpreter" ? undefined : runBy;
      yield { ...about, secondOpinion, optimized, ...experiment };
    } catch (error) {
      if (!(error instanceof VolteError) || error.kind !== "limit") throw error;
      throw amended(error, ({ message }) => ({ message: `for ${subject.name}, ${message}` }));
    }
  }
}
