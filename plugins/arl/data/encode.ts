/** A program as data: its syntax tree, node for node. */
import { list, printValue, type Value } from "../../kit/mod.ts";
import {
  type Expression,
  type Link,
  LINKS,
  type Pattern,
  type Program,
  type Step,
  uniqueLabels,
} from "../syntax/mod.ts";

function expression(e: Expression): Value {
  switch (e.kind) {
    case "constant":
      return list(["quote", e.value]);
    case "variable":
      return list(["var", e.name]);
    case "unary":
      return list(["unary", e.operator, expression(e.operand)]);
    case "binary":
      return list(["binary", e.operator, expression(e.left), expression(e.right)]);
  }
}

function pattern(p: Pattern): Value {
  if (p.kind === "binary") return list(["pair", pattern(p.left), pattern(p.right)]);
  return p.kind === "variable" ? list(["place", p.name]) : expression(p);
}

function step(s: Step): Value {
  switch (s.kind) {
    case "skip":
      return list(["skip"]);
    case "assert":
      return list(["assert", expression(s.test)]);
    case "update":
      return list(["update", `${s.operator}=`, s.target.name, expression(s.value)]);
    case "replace":
      return list(["replace", pattern(s.left), pattern(s.right)]);
  }
}

function blocksOf(program: Program): [label: string, from: Value, steps: Value[], jump: Value][] {
  const labels = uniqueLabels(program);
  const link = (l: Link | null, [end, plain, conditional]: readonly string[]): Value => {
    if (!l) return list([end]);
    if (!l.test) return list([plain, labels[l.yes]]);
    return list([conditional, expression(l.test), labels[l.yes], labels[l.no]]);
  };
  return program.blocks.map(({ from, steps, jump }, i) => [
    labels[i],
    link(from, LINKS.from),
    steps.map(step),
    link(jump, LINKS.jump),
  ]);
}

function declarationOf({ inputs, outputs, temporaries }: Program): Value[] {
  return ["arl", list(inputs), list(outputs), list(temporaries)];
}

export function encode(program: Program): Value {
  const blocks = blocksOf(program)
    .map(([label, from, steps, jump]) => list([label, from, list(steps), jump]));
  return list([...declarationOf(program), ...blocks]);
}

/** The store that binds `Program` to the tree, with a line for each step. */
export function printTree(program: Program): string {
  const show = (value: Value): string => printValue(value);
  const blocks = blocksOf(program).map(([label, from, steps, jump]) =>
    `\n  (${show(label)} ${show(from)}\n    (${steps.map(show).join("\n     ")})\n    ${
      show(jump)
    })`
  );
  return `Program = '(${declarationOf(program).map(show).join(" ")}${blocks.join("")})\n`;
}
