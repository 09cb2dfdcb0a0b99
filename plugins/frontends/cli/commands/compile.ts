import { VolteError } from "../../../kit/mod.ts";
import { slotFor } from "../../shared/transform.ts";
import type { Definition } from "../command.ts";
import { names, usageError } from "../flags.ts";
import { programNamed } from "../session.ts";
import { DIVISION_FLAGS, type DivisionFlags } from "./static_input.ts";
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
    const subject = await programNamed(session, name), { language, program } = subject;
    const { configs, registry, output } = session;
    if (!language.compile) throw unsupported(subject, "compile", RESIDUAL_HINT);
    if (!given) {
      if (bta || dynamic) throw usageError("compile", "--bta and --dynamic go with --static");
      return output.emit(() => language.compile!(program));
    }
    const [specializer, slot] = await slotFor(
      "R-spec",
      subject,
      configs,
      registry,
      bta ? { bta } : {},
    );
    if (!specializer.compile) throw new VolteError({ message: `${slot} cannot write itself out` });
    const text = await specializer.compile(program, [...new Set(given)], dynamic);
    output.emit(() => text);
  },
};
