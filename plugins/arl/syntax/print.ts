import { printValue } from "../../kit/mod.ts";
import {
  type Block,
  type Declaration,
  type Expression,
  KEYWORDS,
  type Link,
  LINKS,
  PRECEDENCE,
  type Program,
  type Step,
} from "./tree.ts";

/** Lets an annotation dress the text of each subexpression. */
export type Dress = (text: string, part: Expression) => string;

const PREFIX = 6;
const LABEL = /^\p{L}[\p{L}\p{N}_']*$/u;

export function printExpression(e: Expression, dress?: Dress, level = 0): string {
  let text: string;
  let parenthesized = false;
  if (e.kind === "variable") text = e.name;
  else if (e.kind === "constant") text = `'${printValue(e.value, { dotted: true })}`;
  else if (e.kind === "unary") {
    // PEARL reads nested prefix operators only with parentheses.
    const operand = printExpression(e.operand, dress, PREFIX + 1);
    text = e.operator === "!" ? `!${operand}` : `${e.operator} ${operand}`;
    parenthesized = level > PREFIX;
  } else {
    const own = PRECEDENCE[e.operator];
    text = `${printExpression(e.left, dress, own)} ${e.operator} ${
      printExpression(e.right, dress, own + 1)
    }`;
    parenthesized = own < level || e.operator === ".";
  }
  if (parenthesized) text = `(${text})`;
  return dress ? dress(text, e) : text;
}

export function printStep(step: Step, dress?: Dress): string {
  const print = (e: Expression): string => printExpression(e, dress);
  return step.kind === "assert"
    ? `assert(${print(step.test)})`
    : step.kind === "update"
    ? `${print(step.target)} ${step.operator}= ${print(step.value)}`
    : step.kind === "replace"
    ? `${print(step.left)} <- ${print(step.right)}`
    : "skip";
}

export function printLink(
  link: Link | null,
  side: "from" | "jump",
  labels: readonly string[],
  dress?: Dress,
): string {
  const [end, plain, conditional] = LINKS[side];
  if (!link) return end;
  if (!link.test) return `${plain} ${labels[link.yes]}`;
  return `${conditional} ${printExpression(link.test, dress)} ${plain} ${labels[link.yes]} else ${
    labels[link.no]
  }`;
}

/** One line for the come-from, one for each step, and one for the jump. */
export function printBlock(
  { from, steps, jump }: Block,
  index: number,
  labels: readonly string[],
): string[] {
  return [
    `${labels[index]}: ${printLink(from, "from", labels)}`,
    ...steps.map((step) => `  ${printStep(step)}`),
    `  ${printLink(jump, "jump", labels)}`,
  ];
}

export function printDeclaration({ inputs, outputs, temporaries }: Declaration): string {
  const rest = temporaries.length > 0 ? ` with (${temporaries.join(" ")})` : "";
  return `(${inputs.join(" ")}) -> (${outputs.join(" ")})${rest}`;
}

/** The blocks' labels as distinct names. A repeated one gets a number. */
export function uniqueLabels({ blocks }: Program): string[] {
  const names = blocks.map(({ label }) =>
    LABEL.test(label) && !KEYWORDS.has(label)
      ? label
      : label.replace(/[^\p{L}\p{M}\p{N}_']/gu, "_").replace(/^(?!\p{L})/u, "b").replace(
        /^\w+$/,
        (w) => KEYWORDS.has(w) ? `${w}_` : w,
      )
  );
  const last = new Map<string, number>(names.map((name) => [name, 0]));
  return names.map((name) => {
    let count = last.get(name)! + 1;
    while (count > 1 && last.has(`${name}_${count}`)) count++;
    last.set(name, count);
    return count === 1 ? name : `${name}_${count}`;
  });
}

export function print(program: Program): string {
  const labels = uniqueLabels(program);
  const blocks = program.blocks.map((block, i) => printBlock(block, i, labels).join("\n"));
  return `${printDeclaration(program)}\n\n${blocks.join("\n\n")}\n`;
}
