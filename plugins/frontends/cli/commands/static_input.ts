/** What `specialize` and `annotate` share: the static store and the flags that divide it. */
import { type Options, type Store, VolteError } from "../../../kit/mod.ts";
import type { Subject } from "../../shared/programs.ts";
import { slotFor } from "../../shared/transform.ts";
import { type FlagsFor, names } from "../flags.ts";
import { programNamed, type Session } from "../session.ts";

export interface DivisionFlags {
  bta?: string;
  dynamic?: string[];
}

export const DIVISION_FLAGS: FlagsFor<DivisionFlags> = {
  bta: { value: "NAME", help: "the binding-time analysis: uniform (the default) or pointwise" },
  dynamic: {
    value: "VARIABLE",
    help: "make a variable dynamic; one in the store stays an input",
    read: names,
  },
};

export interface StaticInput {
  readonly subject: Subject;
  readonly store: Store;
  readonly given: string[];
  /** The variables to force. An input that is merely not given may become static again. */
  readonly dynamic: string[];
  /** The specializer's options that flags set. */
  readonly options: Options;
}

export async function readStaticInput(
  session: Session,
  [name, path]: string[],
  { bta, dynamic = [] }: DivisionFlags,
): Promise<StaticInput> {
  const subject = await programNamed(session, name);
  if (
    !session.registry.all("specializer").some(({ language }) => language === subject.languageName)
  ) {
    throw new VolteError({
      message: `there is no specializer for ${subject.languageName}`,
      hint: "To compile a machine, use volte experiment --out DIR.",
    });
  }
  const whole = await session.inputs.store(path);
  const [specializer] = await slotFor("R-spec", subject, session.configs, session.registry);
  // The names that are about to be dropped must be inputs too.
  if (dynamic.some((variable) => whole.has(variable))) {
    specializer.generate(subject.program, [...whole.keys()]);
  }
  const store = dynamic.length > 0
    ? new Map([...whole].filter(([variable]) => !dynamic.includes(variable)))
    : whole;
  return {
    subject,
    store,
    given: [...store.keys()],
    dynamic: dynamic.filter((variable) => !whole.has(variable)),
    options: bta ? { bta } : {},
  };
}
