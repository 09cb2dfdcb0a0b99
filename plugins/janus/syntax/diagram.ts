import type { Diagram } from "../../kit/mod.ts";
import { printCall, printDeclaration, printExpression, printStep } from "./print.ts";
import { expandIterate } from "./traverse.ts";
import type { Body, Expression, Program } from "./tree.ts";

/** The edges that lead to whatever is drawn next. */
type Loose = readonly { from: number; label: string }[];

/** A flowchart for each procedure, which starts at the procedure's name. */
export function diagram(program: Program): Diagram {
  const { dialect } = program, nodes: Diagram["nodes"][number][] = [];
  const edges: Diagram["edges"][number][] = [];
  const lead = (loose: Loose, to: number): void =>
    loose.forEach((edge) => edges.push({ ...edge, to }));
  const add = (label: string, loose: Loose, marks = {}): number => {
    lead(loose, nodes.length);
    return nodes.push({ label, ...marks }) - 1;
  };
  const out = (from: number, label = ""): Loose => [{ from, label }];
  const text = (e: Expression): string => printExpression(e, dialect);
  const draw = (body: Body, start: Loose): Loose =>
    body.reduce((loose, s): Loose => {
      switch (s.kind) {
        case "if": {
          const test = add(`if ${text(s.entry.test)}`, loose);
          const ends = [...draw(s.yes, out(test, "T")), ...draw(s.no, out(test, "F"))];
          return out(add(`fi ${text(s.exit.test)}`, ends));
        }
        case "from": {
          const head = add(`from ${text(s.entry.test)}`, loose);
          const test = add(`until ${text(s.exit.test)}`, draw(s.forth, out(head)));
          lead(draw(s.back, out(test, "F")), head);
          return out(test, "T");
        }
        case "local": {
          const [entry, exit] = [s.entry, s.exit].map((end) => printDeclaration(end, dialect));
          return out(add(`delocal ${exit}`, draw(s.body, out(add(`local ${entry}`, loose)))));
        }
        case "iterate":
          return draw([expandIterate(s, program)], loose);
        default:
          return out(add(s.kind === "call" ? printCall(s, dialect) : printStep(s, dialect), loose));
      }
    }, start);
  for (const { name, body } of program.procedures) {
    const isEntry = name === program.entry;
    add("end", draw(body, out(add(name, [], { start: isEntry }))), { final: isEntry });
  }
  return { shape: "block", nodes, edges };
}
