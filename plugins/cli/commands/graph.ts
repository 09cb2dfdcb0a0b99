import { VolteError } from "../../../core/mod.ts";
import { draw } from "../../drawing/mod.ts";
import type { Definition } from "../command.ts";
import { unsupported } from "./transform.ts";

const FORMATS = ["dot", "svg", "tikz"] as const;

export const graph: Definition<{ to?: string }> = {
  operands: "PROGRAM",
  summary: "print a machine's transition diagram or a program's control flow",
  examples: ["graph inc --to svg -o inc.svg", "graph examples/fibonacci.rl --to tikz"],
  flags: {
    to: { value: "FORMAT", help: "dot, svg or tikz (default: by the output's name, or dot)" },
  },
  async run(session, [name], { to }) {
    const extension = /\.(svg|tikz|tex)$/i.exec(session.flags.output ?? "")?.[1].replace(
      /tex/i,
      "tikz",
    );
    const format = FORMATS.find((format) => format === (to ?? extension ?? "dot").toLowerCase());
    if (!format) {
      throw new VolteError({
        message: `cannot draw as ${to}`,
        hint: `Choose from ${FORMATS.join(", ")}.`,
      });
    }
    const subject = await session.program(name);
    if (!subject.language.diagram) throw unsupported(subject, "draw");
    const text = await draw(subject.language.diagram(subject.program), format);
    session.emit(() => text);
  },
};
