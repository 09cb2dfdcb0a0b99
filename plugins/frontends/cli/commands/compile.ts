import { VolteError } from "../../../kit/mod.ts";
import { loweredUnless, namesIn } from "../../shared/lowering.ts";
import type { Subject } from "../../shared/programs.ts";
import type { Definition } from "../command.ts";
import { names, usageError } from "../flags.ts";
import { programNamed, type Session } from "../session.ts";
import { tell } from "../terminal.ts";
import {
  DIVISION_FLAGS,
  type DivisionFlags,
  interpreterOf,
  isInterpreted,
  residualOf,
  specializable,
  specializerFor,
} from "./static_input.ts";
import { unsupported } from "./transform.ts";

/** The program itself, or else its lowering, or else its residual. */
async function compilable(session: Session, written: Subject): Promise<Subject> {
  const { compile } = written.language;
  if (compile || !isInterpreted(session, written)) {
    return await loweredUnless(compile, written, session.registry, session.limits);
  }
  const job = await interpreterOf(session, written, {});
  const { program, notes, staticOutput } = await residualOf(session, job);
  const lost = [...staticOutput.keys()].filter((name) => !job.store.has(name));
  tell([
    ...notes,
    ...lost.map((name) => ({ message: `the output ${name} is static, so the module lacks it` })),
  ], "note");
  return { ...job.subject, program };
}

export const compile: Definition<DivisionFlags & { static?: string[] }> = {
  operands: "PROGRAM",
  summary: "print a standalone ES module: the program and its inverse, or its generating extension",
  examples: [
    "compile examples/fibonacci.rl -o fibonacci.js",
    "compile examples/cipher.rl --static key -o compiler.js",
  ],
  flags: {
    static: {
      value: "INPUTS",
      help: "print the module that turns values of these inputs into a residual",
      read: names,
    },
    ...DIVISION_FLAGS,
  },
  writes: ["js"],
  async run(session, [name], { static: given, bta, dynamic }) {
    const { output } = session, written = await programNamed(session, name);
    if (!given) {
      if (bta || dynamic) throw usageError("compile", "--bta and --dynamic go with --static");
      const { language, program } = await compilable(session, written);
      if (!language.compile) throw unsupported(written, "compile");
      return output.emit(() => language.compile!(program));
    }
    const job = await specializable(session, written, bta), { subject } = job;
    const [specializer, slot] = await specializerFor(session, job);
    if (!specializer.compile) throw new VolteError({ message: `${slot} cannot write itself out` });
    const text = await specializer.compile(subject.program, namesIn(subject, given), dynamic);
    output.emit(() => text);
  },
};
