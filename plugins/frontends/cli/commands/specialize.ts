import { equal, printStoreOf } from "../../../kit/mod.ts";
import { commented } from "../../shared/programs.ts";
import { optimizerOf } from "../../shared/transform.ts";
import type { Definition } from "../command.ts";
import { formatFlag } from "../flags.ts";
import { tell } from "../terminal.ts";
import { measure } from "./measure.ts";
import { DIVISION_FLAGS, type DivisionFlags, readStaticInput, residualOf } from "./static_input.ts";
import { unsupported } from "./transform.ts";

export const specialize: Definition<
  DivisionFlags & { optimize?: boolean; measure?: string; to?: string }
> = {
  operands: "PROGRAM [STORE]",
  summary: "print a program's residual for a static store, or compile it by its interpreter",
  examples: [
    "specialize inc --optimize",
    "specialize examples/cipher.rl examples/cipher-key.spec",
    "specialize examples/cipher.rl examples/cipher-key.spec --measure examples/cipher-text.spec",
  ],
  flags: {
    ...DIVISION_FLAGS,
    optimize: { help: "optimize the residual" },
    measure: { value: "INPUT", help: "run on this store, and compare costs under each analysis" },
    to: formatFlag("with --measure: text, csv or latex", "text"),
  },
  writes: "program",
  async run(session, operands, flags) {
    const job = await readStaticInput("specialize", session, operands, flags);
    const { written, subject, store } = job, { language, languageName } = subject;
    const { inputs, output, registry, limits } = session;
    if (flags.measure !== undefined) {
      return await measure(
        session,
        job,
        subject.inputFor(await inputs.store(flags.measure, written)),
      );
    }
    const format = output.chooseForProgram(written, languageName, registry);
    const optimizer = flags.optimize ? await optimizerOf(languageName, registry) : undefined;
    if (flags.optimize && !optimizer) throw unsupported(subject, "optimize");
    const { program, staticOutput, notes } = await residualOf(session, job);
    tell(notes, "note");
    const changed = [...staticOutput]
      .filter(([name, value]) => !store.has(name) || !equal(store.get(name)!, value));
    const lines = printStoreOf(subject, new Map(changed)).replace(/^(?=.)/gm, "  ");
    const heading = changed.length > 0 ? `Static output:\n${lines}\n` : "";
    if (heading && !language.comment) tell([{ message: heading.trimEnd() }], "note");
    const text = commented(language, heading) +
      language.print(optimizer?.optimize(program, limits) ?? program, format);
    output.emit(() => text, () => ({
      text,
      staticOutput: printStoreOf(subject, staticOutput),
      notes: notes.map(({ message }) => message),
    }));
  },
};
