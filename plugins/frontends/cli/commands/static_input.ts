/** What the commands that use a specializer share: the static store and the flags that divide it. */
import {
  checkedResidual,
  type Options,
  type Plugin,
  type Residual,
  type Specializer,
  type Store,
  VolteError,
} from "../../../kit/mod.ts";
import type { Subject } from "../../shared/programs.ts";
import { choiceFor, slotFor } from "../../shared/transform.ts";
import type { Translation } from "../../shared/translation.ts";
import { type FlagsFor, names } from "../flags.ts";
import { programFor, type Session } from "../session.ts";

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
}

/** The option with which a specializer takes its binding-time analysis, if it takes one. */
export function analysisOption({ options }: Plugin): string | undefined {
  return Object.entries(options?.properties ?? {}).find(([, own]) => own.plugin === "analysis")
    ?.[0];
}

export async function readSpecializable(
  session: Session,
  name: string,
  analysis?: string,
): Promise<Specializable> {
  const [written, subject] = await programFor("specializer", session, name);
  if (!session.registry.serving("specializer", subject.languageName)) {
    throw new VolteError({
      message: `there is no specializer for ${subject.languageName}`,
      hint: "To compile a program by its interpreter, use volte experiment --out DIR.",
    });
  }
  if (!analysis) return { written, subject, options: {} };
  const { plugin } = choiceFor("R-spec", subject, session.configs, session.registry);
  const key = analysisOption(plugin);
  if (key) return { written, subject, options: { [key]: analysis } };
  throw new VolteError({ message: `R-spec ${plugin.name} has no analysis for --bta to choose` });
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
  return checkedResidual(language, extension(job.store, session.limits), name);
}

export async function readStaticInput(
  session: Session,
  [name, path]: string[],
  { bta, dynamic = [] }: DivisionFlags,
): Promise<StaticInput> {
  const job = await readSpecializable(session, name, bta), { written, subject } = job;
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
