import { draw } from "../../shared/drawing/mod.ts";
import { loweredUnless } from "../../shared/lowering.ts";
import type { Definition } from "../command.ts";
import { formatFlag } from "../flags.ts";
import { programNamed } from "../session.ts";
import { unsupported } from "./transform.ts";

export const graph: Definition<{ to?: string }> = {
  operands: "PROGRAM",
  summary: "print a machine's transition diagram or a program's control flow",
  examples: ["graph inc --to svg -o inc.svg", "graph examples/fibonacci.rl --to tikz"],
  flags: {
    to: formatFlag("dot, svg or tikz", "dot"),
  },
  writes: ["dot", "svg", "tikz"],
  async run(session, [name]) {
    const written = await programNamed(session, name), { registry, limits } = session;
    const subject = await loweredUnless(written.language.diagram, written, registry, limits);
    if (!subject.language.diagram) throw unsupported(subject, "draw");
    const text = await draw(
      subject.language.diagram(subject.program),
      session.output.format as "dot" | "svg" | "tikz",
    );
    session.output.emit(() => text);
  },
};
