/** The experiment on one program, under each combination of some configurations. */
import {
  combinations,
  type Config,
  createSetup,
  type Experiment,
  type Fault,
  Judge,
  type Limits,
  performExperiment,
  type Registry,
  type Sampling,
  VolteError,
} from "../../kit/mod.ts";
import { THOROUGH } from "./effort.ts";
import type { Subject } from "./programs.ts";
import { translated, type Translation, translatorFrom } from "./transform.ts";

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
  /** Whether the texts alone were asked for. */
  readonly textsOnly: boolean;
  /** Whether L has a simulator, which runs its programs without the interpreter. */
  readonly simulated: boolean;
}

/** What an experiment is held to. */
export interface Conditions extends Sampling {
  readonly limits: Limits;
  /** Is told of each combination that does not fit. */
  readonly skip?: (fault: Fault) => void;
}

/** Performs the experiment under every combination of these checked configurations. */
export async function* experiments(
  subject: Subject,
  configs: readonly Config[],
  registry: Registry,
  { limits, inputs = [], check, skip }: Conditions,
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
    textsOnly: check === 0,
  };
  for (const config of combinations(configs, registry, languageName, skip)) {
    const setup = await createSetup(config, registry);
    try {
      const judge = new Judge(setup, limits, THOROUGH);
      const experiment = performExperiment(judge, program, { inputs: samples, check });
      yield { ...about, simulated: !setup.L.interpreted, ...experiment };
    } catch (error) {
      if (!(error instanceof VolteError) || error.kind !== "limit") throw error;
      const lead = `for ${subject.name}, `;
      throw new VolteError(error.faults.map((f) => ({ ...f, message: lead + f.message })), "limit");
    }
  }
}
