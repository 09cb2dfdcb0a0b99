import type { Annotation, Division, Names } from "../../kit/mod.ts";
import {
  declared,
  type Dress,
  eachLeaf,
  ends,
  type Expression,
  type Link,
  mentions,
  partsOf,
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

/** Marks a text as static. */
export function marked(text: string): string {
  return OPEN + text.replaceAll(OPEN, "").replaceAll(CLOSE, "") + CLOSE;
}

/** The pieces of a text in which some are marked. */
export function spansOf(text: string): Annotation["spans"] {
  return text.replaceAll(CLOSE, OPEN).split(OPEN).map((text, i) => ({ text, static: i % 2 === 1 }));
}

function usesIn(program: Program, division: Division): ReturnType<Required<Annotation>["uses"]> {
  const uses: ReturnType<typeof usesIn> = [];
  const note = (parts: readonly Expression[], dynamic?: Names): void =>
    parts.forEach((part) =>
      eachLeaf(part, (leaf) => {
        if (leaf.kind === "variable") uses.push({ ...leaf, static: !dynamic?.has(leaf.name) });
      })
    );
  for (const b of reversePostorder(program)) {
    const { from, steps, jump } = program.blocks[b];
    if (from?.test) note([from.test], division.dynamicAt(b, 0));
    for (const i of steps.keys()) {
      const { dynamic, now, later } = planStep(program, division, b, i);
      if (now) note(partsOf(now));
      if (later) note(partsOf(later), dynamic);
    }
    if (jump?.test) note([jump.test], division.dynamicAt(b, steps.length));
  }
  return uses;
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
  return {
    spans: spansOf(text),
    uses: () => usesIn(program, division),
    why(name) {
      checkDeclared(program, name);
      return division.why(name);
    },
  };
}
