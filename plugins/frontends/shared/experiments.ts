/** The experiment on one program, under each combination of some configurations. */
import {
  combinations,
  type Config,
  createSetup,
  type Equation,
  type Experiment,
  type Fault,
  type Limits,
  performExperiment,
  type Registry,
  type Store,
  VolteError,
} from "../../kit/mod.ts";
import type { Subject } from "./programs.ts";
import { optimizerOf, translated, type Translation, translatorFrom } from "./transform.ts";

/** The experiment on one program under one combination. */
export interface Result extends Experiment {
  /** The program's name. */
  readonly program: string;
  /** The program as it was given, if it had to be made reversible first. */
  readonly original?: Subject;
  /** What it was then made into. */
  readonly embedding?: Translation;
  /** A few words on the program, or on its embedding. */
  readonly summary?: string;
}

/** What an experiment is held to. */
export interface Conditions {
  readonly limits: Limits;
  /** Samples besides the program's own. */
  readonly inputs?: readonly Store[];
  /** Is told of each combination that does not fit. */
  readonly skip?: (fault: Fault) => void;
}

/** Optimizing a residual of more blocks would take longer than the experiment itself. */
const MOST_OPTIMIZED = 20_000;

/** A residual may reach its exit only past a test that no input passes. The optimizer sees that. */
async function withTrivialFound(
  experiment: Experiment,
  registry: Registry,
  limits: Limits,
): Promise<Experiment> {
  const { alternative, config } = experiment;
  if (alternative.behaviour.status !== "unchecked" || experiment.trivial) return experiment;
  if (experiment.futamura.blocks > MOST_OPTIMIZED) return experiment;
  const optimizer = await optimizerOf(config.R.use, registry);
  const isTrivial = ({ equivalent, futamura }: Equation): boolean =>
    equivalent && (optimizer?.alwaysFails?.(optimizer.optimize(futamura.program, limits)) ?? false);
  // A program and its inverse can halt either both or neither.
  if (!isTrivial(experiment) && !isTrivial(alternative)) return experiment;
  return {
    ...experiment,
    trivial: experiment.equivalent,
    alternative: { ...alternative, trivial: alternative.equivalent },
  };
}

/** Performs the experiment under every combination of these checked configurations. */
export async function* experiments(
  subject: Subject,
  configs: readonly Config[],
  registry: Registry,
  { limits, inputs = [], skip }: Conditions,
): AsyncGenerator<Result> {
  const embedder = translatorFrom(subject.languageName, true, registry);
  const embedding = embedder && await translated(subject, embedder, registry, { limits, inputs });
  const { language, languageName, program } = embedding ?? subject;
  const samples = embedding ? inputs.map(embedding.inputFor) : inputs;
  const about = {
    program: subject.name,
    original: embedding && subject,
    embedding,
    summary: language.summarize?.(program),
  };
  for (const config of combinations(configs, registry, languageName, skip)) {
    const setup = await createSetup(config, registry);
    try {
      const experiment = performExperiment(setup, program, samples, limits);
      yield { ...about, ...await withTrivialFound(experiment, registry, limits) };
    } catch (error) {
      if (!(error instanceof VolteError) || error.kind !== "limit") throw error;
      const lead = `for ${subject.name}, `;
      throw new VolteError(error.faults.map((f) => ({ ...f, message: lead + f.message })), "limit");
    }
  }
}
