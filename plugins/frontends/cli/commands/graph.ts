import { draw } from "../../shared/drawing/mod.ts";
import type { Definition } from "../command.ts";
import { outputFormat } from "./output_format.ts";
import { unsupported } from "./transform.ts";

export const graph: Definition<{ to?: string }> = {
  operands: "PROGRAM",
  summary: "print a machine's transition diagram or a program's control flow",
  examples: ["graph inc --to svg -o inc.svg", "graph examples/fibonacci.rl --to tikz"],
  flags: {
    to: { value: "FORMAT", help: "dot, svg or tikz (default: by the output's name, or dot)" },
  },
  async run(session, [name], { to }) {
    const format = outputFormat(session, to, ["dot", "svg", "tikz"]);
    const subject = await session.program(name);
    if (!subject.language.diagram) throw unsupported(subject, "draw");
    const text = await draw(subject.language.diagram(subject.program), format);
    session.emit(() => text);
  },
};
