/** The commands that turn one program into another. */
import { inverseOf, optimizerOf, type Subject, VolteError } from "../../../../core/mod.ts";
import type { Definition } from "../command.ts";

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

const RESIDUAL_HINT = "For a machine, take its residual from volte experiment --out DIR.";

export const invert: Definition = {
  operands: "PROGRAM",
  summary: "print the inverse, in the same format",
  examples: ["invert inc", "invert examples/fibonacci.rl -o index.rl"],
  async run(session, [name]) {
    const subject = await session.program(name);
    const inverse = await inverseOf(subject, session.configs, session.registry);
    session.emit(() => subject.language.print(inverse));
  },
};

export const optimize: Definition = {
  operands: "PROGRAM",
  summary: "remove idle assertions and steps that cancel, and fold what is known",
  examples: ["optimize examples/cipher.rl"],
  async run(session, [name]) {
    const subject = await session.program(name);
    const optimizer = await optimizerOf(subject.languageName, session.registry);
    if (!optimizer) throw unsupported(subject, "optimize", RESIDUAL_HINT);
    session.emit(() => subject.language.print(optimizer.optimize(subject.program, session.limits)));
  },
};

export const normalize: Definition<{ keepNames?: boolean }> = {
  operands: "PROGRAM",
  summary: "print the canonical form, which textually equivalent programs share",
  examples: ["normalize examples/fibonacci.rl"],
  flags: {
    keepNames: { help: "keep the names of variables, so that its stores still fit" },
  },
  async run(session, [name], { keepNames }) {
    const { language, program } = await session.program(name);
    session.emit(() => language.print(language.canonical(program, keepNames)));
  },
};

export const compile: Definition = {
  operands: "PROGRAM",
  summary: "print a standalone ES module that exports the program and its inverse",
  examples: ["compile examples/fibonacci.rl -o fibonacci.js"],
  async run(session, [name]) {
    const subject = await session.program(name), { language, program } = subject;
    if (!language.compile) throw unsupported(subject, "compile", RESIDUAL_HINT);
    session.emit(() => language.compile!(program));
  },
};
