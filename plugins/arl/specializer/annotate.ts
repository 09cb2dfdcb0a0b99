import type { Annotation, Division, Names } from "../../kit/mod.ts";
import {
  declared,
  type Dress,
  ends,
  type Link,
  mentions,
  printBlock,
  printDeclaration,
  printLink,
  printStep,
  type Program,
  reversePostorder,
  uniqueLabels,
  variablesOf,
} from "../mod.ts";
import { checkDeclared, lifted, planStep } from "./plan.ts";

// Printed programs hold no control characters, so these can bracket the static parts.
const OPEN = "\x01", CLOSE = "\x02";

function marked(text: string): string {
  return OPEN + text.replaceAll(OPEN, "").replaceAll(CLOSE, "") + CLOSE;
}

/** Marks the largest parts of an expression that use static variables and no dynamic ones. */
function dress(dynamic: Names): Dress {
  return (text, e) => !mentions(e, dynamic) && variablesOf(e).length > 0 ? marked(text) : text;
}

function liftNote(names: readonly string[], where = ""): string[] {
  return names.length > 0 ? [`  // lift ${names.join(" ")}${where}`] : [];
}

/** The program's text, with what the specializer does itself told apart from what it leaves. */
export function annotateProgram(program: Program, division: Division): Annotation {
  const labels = uniqueLabels(program), names = declared(program);
  const linkText = (link: Link | null, side: "from" | "jump", dynamic: Names): string => {
    const text = printLink(link, side, labels, dress(dynamic));
    return link?.test && !mentions(link.test, dynamic) ? marked(text) : text;
  };
  const reached = new Set(reversePostorder(program));
  const blocks = program.blocks.map((block, b) => {
    if (!reached.has(b)) return ["// never reached", ...printBlock(block, b, labels)].join("\n");
    const { from, steps, jump } = block;
    const atJump = division.dynamicAt(b, steps.length);
    return [
      `${labels[b]}: ${linkText(from, "from", division.dynamicAt(b, 0))}`,
      ...steps.flatMap((_, i) => {
        const { lifts, dynamic, now, later } = planStep(program, division, b, i);

        return [
          ...liftNote(lifts),
          ...now && later ? ["  // one replacement, in a static and a dynamic part:"] : [],
          ...now ? [`  ${marked(printStep(now))}`] : [],
          ...later ? [`  ${printStep(later, dress(dynamic))}`] : [],
        ];
      }),
      `  ${linkText(jump, "jump", atJump)}`,
      ...ends(jump).flatMap((to) =>
        liftNote(lifted(names, atJump, division.dynamicAt(to, 0)), ` on the way to ${labels[to]}`)
      ),
    ].join("\n");
  });
  const text = `${printDeclaration(program)}\n\n${blocks.join("\n\n")}\n`;
  const spans = text.replaceAll(CLOSE, OPEN).split(OPEN).map((text, i) => ({
    text,
    static: i % 2 === 1,
  }));
  return {
    spans,
    why(name) {
      checkDeclared(program, name);
      return division.why(name);
    },
  };
}
