import { formatFault, VolteError } from "../../../kit/mod.ts";
import { commented } from "../../shared/programs.ts";
import type { Definition } from "../command.ts";
import { faultObject } from "../difference.ts";
import { formatFlag, usageError } from "../flags.ts";
import { plain } from "../terminal.ts";
import {
  DIVISION_FLAGS,
  type DivisionFlags,
  readStaticInput,
  specializerFor,
} from "./static_input.ts";

export const annotate: Definition<DivisionFlags & { why?: string; to?: string }> = {
  operands: "PROGRAM [STORE]",
  summary: "print a program with its static and dynamic parts told apart",
  examples: [
    "annotate examples/cipher.rl examples/cipher-key.spec",
    "annotate examples/cipher.rl examples/cipher-key.spec --why t",
    "annotate examples/cipher.rl examples/cipher-key.spec -o listing.tex",
  ],
  flags: {
    ...DIVISION_FLAGS,
    why: { value: "VARIABLE", help: "print the steps that made a variable dynamic" },
    to: formatFlag("text, latex or html", "text"),
  },
  writes: ["text", "latex", "html"],
  async run(session, operands, flags) {
    const job = await readStaticInput("annotate", session, operands, flags),
      { subject, given, dynamic } = job;
    const [specializer, name] = await specializerFor(session, job);
    if (!specializer.annotate) {
      throw new VolteError({
        message: `${name} has no binding times to show`,
      });
    }
    const found = specializer.annotate(subject.program, given, dynamic);
    const annotation = subject.annotationOf?.(found) ?? found, { paint, format } = session.output;
    if (format === "latex" || format === "html") {
      if (flags.why !== undefined) throw usageError("annotate", `--why has no ${format} form`);
      const { listingDocument } = await (format === "html"
        ? import("../../shared/html.ts")
        : import("../../shared/latex.ts"));
      return session.output.emit(() =>
        listingDocument(annotation.spans, subject.name)
      );
    }
    if (flags.why !== undefined) {
      const chain = annotation.why(flags.why);
      session.output.emit(
        () =>
          chain.map((fault, i) => `${formatFault(fault, `${i + 1}`)}\n`).join("") ||
          `${flags.why} is static everywhere.\n`,
        () => ({
          variable: flags.why,
          dynamic: chain.length > 0,
          chain: chain.map(faultObject),
        }),
      );
      return;
    }
    const marks = paint === plain || session.output.json;
    const mark = (text: string): string => marks ? `[${text}]` : paint("blue", text);
    const key = `Static parts are ${mark(marks ? "in brackets" : "blue")}`;
    const text = commented(subject.language, `${key}; the rest goes into the residual.\n`) +
      annotation.spans.map((span) => span.static ? mark(span.text) : span.text).join("");
    session.output.emit(() => text, () => ({ text, spans: annotation.spans }));
  },
};
