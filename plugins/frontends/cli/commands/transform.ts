/** The commands that turn one program into another. */
import { VolteError } from "../../../kit/mod.ts";
import type { Subject } from "../../shared/programs.ts";
import { inverseOf, optimizerOf } from "../../shared/transform.ts";
import type { Definition } from "../command.ts";
import { programFor, programNamed, type Session } from "../session.ts";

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

/** Prints a changed program. Unless it had to be lowered, it may replace its file. */
async function rewrite(
  { output, registry }: Session,
  [written, served]: readonly [Subject, Subject],
  change: (subject: Subject) => unknown,
): Promise<void> {
  const format = output.chooseForProgram(written, served.languageName, registry);
  const changed = await change(served);
  output.emit(() => served.language.print(changed, format));
}

export const invert: Definition = {
  operands: "PROGRAM",
  summary: "print the inverse, in the same format",
  examples: ["invert inc", "invert examples/fibonacci.rl -o index.rl"],
  writes: "program",
  run: async (session, [name]) =>
    rewrite(
      session,
      await programFor("inverter", session, name, true),
      (subject) => inverseOf(subject, session.configs, session.registry, session.limits),
    ),
};

export const optimize: Definition = {
  operands: "PROGRAM",
  summary: "remove idle assertions and steps that cancel, and fold what is known",
  examples: ["optimize examples/cipher.rl"],
  writes: "program",
  run: async (session, [name]) =>
    rewrite(session, await programFor("optimizer", session, name, true), async (subject) => {
      const optimizer = await optimizerOf(subject.languageName, session.registry);
      const hint =
        "specialize --optimize compiles a program by its interpreter, and optimizes that.";
      if (!optimizer) throw unsupported(subject, "optimize", hint);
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
  async run(session, [name], { keepNames }) {
    const subject = await programNamed(session, name, true), { language, program } = subject;
    await rewrite(session, [subject, subject], () => language.canonical(program, keepNames));
  },
};
