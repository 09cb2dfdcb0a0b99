import { VolteError } from "../../../kit/mod.ts";
import { loweredUnless, namesIn } from "../../shared/lowering.ts";
import type { Definition } from "../command.ts";
import { names, usageError } from "../flags.ts";
import { programNamed } from "../session.ts";
import {
  DIVISION_FLAGS,
  type DivisionFlags,
  readSpecializable,
  specializerFor,
} from "./static_input.ts";
import { RESIDUAL_HINT, unsupported } from "./transform.ts";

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
    const { registry, limits, output } = session;
    if (!given) {
      if (bta || dynamic) throw usageError("compile", "--bta and --dynamic go with --static");
      const written = await programNamed(session, name);
      const { language, program } = await loweredUnless(
        written.language.compile,
        written,
        registry,
        limits,
      );
      if (!language.compile) throw unsupported(written, "compile", RESIDUAL_HINT);
      return output.emit(() => language.compile!(program));
    }
    const job = await readSpecializable(session, name, bta), { subject } = job;
    const [specializer, slot] = await specializerFor(session, job);
    if (!specializer.compile) throw new VolteError({ message: `${slot} cannot write itself out` });
    const text = await specializer.compile(subject.program, namesIn(subject, given), dynamic);
    output.emit(() => text);
  },
};
