/** The commands that turn one program into another. */
import { VolteError } from "../../../kit/mod.ts";
import type { Subject } from "../../shared/programs.ts";
import { inverseOf, optimizerOf } from "../../shared/transform.ts";
import type { Definition } from "../command.ts";
import { programNamed, type Session } from "../session.ts";

export function unsupported(
  { name, languageName }: Subject,
  what: string,
  hint?: string,
): VolteError {
  return new VolteError({
    message: `cannot ${what} ${name}: the language ${languageName} does not offer that`,
    hint,
  });
}

export const RESIDUAL_HINT = "For a machine, take its residual from volte experiment --out DIR.";

/** Prints what `change` makes of a program. It is in the same language, so it may replace it. */
async function rewrite(
  session: Session,
  name: string,
  change: (subject: Subject) => unknown,
): Promise<void> {
  const subject = await programNamed(session, name, true), { output, registry } = session;
  const format = output.chooseForProgram(subject, subject.languageName, registry);
  const changed = await change(subject);
  output.emit(() => subject.language.print(changed, format));
}

export const invert: Definition = {
  operands: "PROGRAM",
  summary: "print the inverse, in the same format",
  examples: ["invert inc", "invert examples/fibonacci.rl -o index.rl"],
  writes: "program",
  run: (session, [name]) =>
    rewrite(
      session,
      name,
      (subject) => inverseOf(subject, session.configs, session.registry, session.limits),
    ),
};

export const optimize: Definition = {
  operands: "PROGRAM",
  summary: "remove idle assertions and steps that cancel, and fold what is known",
  examples: ["optimize examples/cipher.rl"],
  writes: "program",
  run: (session, [name]) =>
    rewrite(session, name, async (subject) => {
      const optimizer = await optimizerOf(subject.languageName, session.registry);
      if (!optimizer) throw unsupported(subject, "optimize", RESIDUAL_HINT);
      return optimizer.optimize(subject.program, session.limits);
    }),
};

export const normalize: Definition<{ keepNames?: boolean }> = {
  operands: "PROGRAM",
  summary: "print the canonical form, which textually equivalent programs share",
  examples: ["normalize examples/fibonacci.rl"],
  flags: {
    keepNames: { help: "keep the names of variables, so that its stores still fit" },
  },
  writes: "program",
  run: (session, [name], { keepNames }) =>
    rewrite(session, name, ({ language, program }) => language.canonical(program, keepNames)),
};
