/** What the commands that use a specializer share: the static store and the flags that divide it. */
import {
  checkedResidual,
  combinations,
  createSetup,
  labelled,
  type Options,
  type Plugin,
  type Residual,
  type Specializer,
  type Store,
  VolteError,
} from "../../../kit/mod.ts";
import { loweringOf, servedBy } from "../../shared/lowering.ts";
import type { Subject } from "../../shared/programs.ts";
import { choiceFor, slotFor } from "../../shared/transform.ts";
import type { Translation } from "../../shared/translation.ts";
import { type FlagsFor, names, usageError } from "../flags.ts";
import { programNamed, type Session } from "../session.ts";

export interface DivisionFlags {
  bta?: string;
  dynamic?: string[];
}

export const DIVISION_FLAGS: FlagsFor<DivisionFlags> = {
  bta: { value: "NAME", help: "the binding-time analysis, of those that volte plugins lists" },
  dynamic: {
    value: "VARIABLE",
    help: "make a variable dynamic; one in the store stays an input",
    read: names,
  },
};

export interface Specializable {
  /** The program as its file has it. */
  readonly written: Subject;
  /** The same in a language that has a specializer. */
  readonly subject: Translation;
  /** The specializer's options that flags set. */
  readonly options: Options;
}

export interface StaticInput extends Specializable {
  readonly store: Store;
  readonly given: string[];
  /** The variables to force. An input that is merely not given may become static again. */
  readonly dynamic: string[];
  /** Gives the residual its labels, where it is that of an interpreter. */
  label?(residual: unknown): unknown;
}

/** The option with which a specializer takes its binding-time analysis, if it takes one. */
export function analysisOption({ options }: Plugin): string | undefined {
  return Object.entries(options?.properties ?? {}).find(([, own]) => own.plugin === "analysis")
    ?.[0];
}

/** The options that choose an analysis, if one is named. */
function choosing(session: Session, subject: Subject, analysis?: string): Options {
  if (!analysis) return {};
  const { plugin } = choiceFor("R-spec", subject, session.configs, session.registry);
  const key = analysisOption(plugin);
  if (key) return { [key]: analysis };
  throw new VolteError({ message: `R-spec ${plugin.name} has no analysis for --bta to choose` });
}

export async function specializable(
  session: Session,
  written: Subject,
  analysis?: string,
): Promise<Specializable> {
  const subject = await servedBy("specializer", written, session.registry, session.limits);
  if (session.registry.serving("specializer", subject.languageName)) {
    return { written, subject, options: choosing(session, subject, analysis) };
  }
  throw new VolteError({
    message: `there is no specializer for ${subject.languageName}`,
    hint: "Without a store, specialize compiles a program by its interpreter.",
  });
}

/** Whether a program is compiled by specializing its interpreter, and cannot be specialized itself. */
export function isInterpreted({ registry }: Session, { languageName }: Subject): boolean {
  return !registry.serving("specializer", languageName) && !loweringOf(languageName, registry);
}

/** The Futamura projection: the static input of the configured interpreter is the program. */
export async function interpreterOf(
  session: Session,
  written: Subject,
  { bta, dynamic = [] }: DivisionFlags,
): Promise<StaticInput> {
  const { configs, registry } = session, { name, program } = written;
  const [config, ...more] = combinations(configs, registry, written.languageName);
  if (more.length > 0) {
    throw new VolteError({ message: "this takes one configuration, not a matrix" });
  }
  const setup = await createSetup(config, registry),
    int = setup["L-int"],
    store = int.encode(program);
  const subject: Translation = {
    name,
    languageName: config.R.use,
    language: setup.R,
    program: int.programFor(program),
    inputFor: (input) => int.encodeInput?.(program, input) ?? input,
    outputOf: (output) => output,
  };
  const options = choosing(session, subject, bta);
  const label = (residual: unknown): unknown => labelled(setup, program, residual);
  return { written, subject, options, store, given: [...store.keys()], dynamic, label };
}

export function specializerFor(
  { configs, registry }: Session,
  { subject, options }: Specializable,
): Promise<[made: Specializer, name: string]> {
  return slotFor("R-spec", subject, configs, registry, options);
}

export async function residualOf(session: Session, job: StaticInput): Promise<Residual> {
  const [specializer, name] = await specializerFor(session, job),
    { language, program } = job.subject;
  const extension = specializer.generate(program, job.given, job.dynamic);
  const residual = checkedResidual(language, extension(job.store, session.limits), name);
  return job.label ? { ...residual, program: job.label(residual.program) } : residual;
}

export async function readStaticInput(
  command: string,
  session: Session,
  [name, path]: string[],
  { bta, dynamic = [] }: DivisionFlags,
): Promise<StaticInput> {
  const written = await programNamed(session, name);
  if (path === undefined) {
    if (isInterpreted(session, written)) {
      return await interpreterOf(session, written, { bta, dynamic });
    }
    throw usageError(command, `${command} lacks its STORE`);
  }
  const job = await specializable(session, written, bta), { subject } = job;
  const whole = subject.inputFor(await session.inputs.store(path, written));
  const [specializer] = await specializerFor(session, job);
  // The names that are about to be dropped must be inputs too.
  if (dynamic.some((variable) => whole.has(variable))) {
    specializer.generate(subject.program, [...whole.keys()]);
  }
  const store = dynamic.length > 0
    ? new Map([...whole].filter(([variable]) => !dynamic.includes(variable)))
    : whole;
  return {
    ...job,
    store,
    given: [...store.keys()],
    dynamic: dynamic.filter((variable) => !whole.has(variable)),
  };
}
