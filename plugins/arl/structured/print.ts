import { locate, type Place, printValue } from "../../kit/mod.ts";
import { inOrder, joinLines, type Line, StatementPrinter } from "../../statements/mod.ts";
import {
  type Dress,
  type Expression,
  Matcher,
  type Pattern,
  printDeclaration,
  printExpression,
  printStep,
  type Step,
} from "../mod.ts";
import type { Binding, Parts, Structured } from "./tree.ts";

/** Prints ARL's parts, with lists as lists. `dress` may change the text of each subexpression. */
export class PartPrinter {
  readonly #dress: Dress;

  constructor(dress: Dress = (text) => text) {
    this.#dress = (text, e) => dress(e.kind === "constant" ? `'${printValue(e.value)}` : text, e);
  }

  expression(e: Expression): string {
    return printExpression(e, this.#dress);
  }

  pattern(pattern: Pattern): string {
    if (pattern.kind !== "binary") return this.expression(pattern);
    const items: string[] = [];
    let rest: Pattern = pattern;
    for (; rest.kind === "binary"; rest = rest.right) items.push(this.pattern(rest.left));
    if (rest.kind !== "constant" || rest.value !== null) items.push(".", this.pattern(rest));
    return `(${items.join(" ")})`;
  }

  step(step: Step): string {
    return step.kind === "replace"
      ? `${this.pattern(step.left)} <- ${this.pattern(step.right)}`
      : printStep(step, this.#dress);
  }

  binding({ variable, value }: Binding): string {
    return `${this.expression(variable)} = ${this.expression(value)}`;
  }
}

/** The lines of a program, without comments. */
export function linesOf(program: Structured, parts = new PartPrinter()): Line[] {
  const printer = new StatementPrinter<Parts>({
    expression: (e) => parts.expression(e),
    declaration: (binding) => parts.binding(binding),
    parameter: ({ name }) => name,
    step(step, printer) {
      if (step.kind !== "match") return printer.line(parts.step(step), step.at);
      printer.line(`match ${parts.expression(step.subject)}`, step.at);
      for (const { entry, body, exit } of step.cases) {
        const [first, last] = inOrder(entry.at, exit.at);
        const head = `case ${parts.pattern(entry.pattern)}`;
        const same = new Matcher(true).expressions(entry.pattern, exit.pattern);
        const ending = same ? "" : `yield ${parts.pattern(exit.pattern)}`;
        printer.line(body.length > 0 ? head : `${head} ${ending}`.trimEnd(), first);
        printer.body(body);
        if (ending && body.length > 0) printer.line(`  ${ending}`, last);
      }
      printer.line("end");
    },
  });
  printer.line(printDeclaration(program), program.at);
  for (const procedure of program.procedures) printer.procedure(procedure);
  return printer.lines;
}

const COMMENT = /"(?:[^"\\]|\\.)*"|(\/\/.*)/g;

/** The comments above and beside a place, if it starts its line. */
function commentsAt({ source, offset }: Place): { above: string[]; beside?: string } {
  const above: string[] = [];
  const { column, text } = locate({ source, offset });
  if (text.search(/\S/) !== column - 1) return { above };
  for (let start = offset - column + 1; start > 1;) {
    const line = locate({ source, offset: start - 1 }), text = line.text.trim();
    if (text && !text.startsWith("//")) break;
    if (text || above.length > 0) above.push(text);
    start -= line.column;
  }
  while (above.at(-1) === "") above.pop();
  return { above: above.reverse(), beside: text.matchAll(COMMENT).find((found) => found[1])?.[1] };
}

/** The text of a program. A comment stays with the statement that it stands above or beside. */
export function print(program: Structured, parts?: PartPrinter): string {
  return joinLines(
    linesOf(program, parts).flatMap((line): Line[] => {
      if (!line.at || !program.commented) return [line];
      const { above, beside } = commentsAt(line.at);
      return [
        ...above.map((text) => ({ depth: text ? line.depth : 0, text })),
        beside ? { ...line, text: `${line.text}  ${beside}` } : line,
      ];
    }),
  );
}
