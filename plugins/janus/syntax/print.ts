/** Prints programs as their own interpreters read them. */
import { joinLines, type Line, StatementPrinter } from "../../statements/mod.ts";
import { OPERATORS } from "./operators.ts";
import { quote } from "./tokens.ts";
import type { Call, Declaration, Dialect, Initializer, Parts, Program, Step } from "./tree.ts";

/** An expression or a declared value. */
export function printExpression(e: Initializer, dialect: Dialect): string {
  const print = (inner: Initializer, enclosed = false): string =>
    enclosed ? `(${printExpression(inner, dialect)})` : printExpression(inner, dialect);
  switch (e.kind) {
    case "number":
    case "boolean":
      return `${e.value}`;
    case "nil":
      return "nil";
    case "variable":
      return e.name + e.indices.map((index) => `[${print(index)}]`).join("");
    case "cells":
      return `{${e.items.map((item) => print(item)).join(", ")}}`;
    case "unary":
    case "cast": {
      const { operand } = e, signed = operand.kind === "number" && operand.value < 0;
      // -0 would read back as the number 0.
      const isMinusZero = e.kind === "unary" && operand.kind === "number" && operand.value === 0 &&
        e.operator === "-";
      const enclosed = signed || isMinusZero || ["binary", "unary", "cast"].includes(operand.kind);
      return (e.kind === "cast" ? `(${e.type}) ` : e.operator) + print(operand, enclosed);
    }
    case "binary": {
      const own = OPERATORS.get(e.operator)!, rank = own.rank[dialect]!;
      const side = (inner: Initializer, left: boolean): string => {
        if (inner.kind !== "binary") return print(inner);
        const other = OPERATORS.get(inner.operator)!.rank[dialect]!;
        // The loosest operators rank otherwise than in C, so a mix of them gets parentheses.
        const chains = own.kind !== "comparison" && (rank > 2 || inner.operator === e.operator);
        return print(inner, other < rank || (other === rank && !(left && chains)));
      };
      return `${side(e.left, true)} ${e.operator} ${side(e.right, false)}`;
    }
    default:
      return `${e.kind}(${e.name})`;
  }
}

/** A declaration, without its mode. */
export function printDeclaration(declared: Declaration, dialect: Dialect): string {
  const { type, name, sizes, value } = declared;
  const brackets = sizes.map((size) => `[${size ? printExpression(size, dialect) : ""}]`).join("");
  if (dialect === "classic") return name + brackets;
  return `${type} ${name}${brackets}${value ? ` = ${printExpression(value, dialect)}` : ""}`;
}

/** The first line of one of Janus's own statements. */
export function printStep(s: Step, dialect: Dialect): string {
  const print = (e: Initializer): string => printExpression(e, dialect);
  switch (s.kind) {
    case "update":
      return `${print(s.target)} ${s.operator}= ${print(s.value)}`;
    case "swap":
      return `${print(s.left)} <=> ${print(s.right)}`;
    case "push":
    case "pop":
      return `${s.kind}(${print(s.item)}, ${s.stack.name})`;
    case "assert":
      return `assert ${print(s.test)}`;
    case "error":
    case "print":
      return dialect === "classic" ? `${s.kind} ${s.text}` : `${s.kind}(${quote(s.text)})`;
    case "printf":
      return `printf(${[quote(s.text), ...s.variables.map(print)].join(", ")})`;
    case "show":
      return `show(${s.variables.map(print).join(", ")})`;
    case "read":
    case "write":
      return `${s.kind} ${print(s.target)}`;
    case "skip":
      return "skip";
    case "iterate": {
      const step = print(s.step), by = step === "1" ? "" : ` by ${step}`;
      const counter = printDeclaration(s.counter, dialect);
      return `iterate ${counter} = ${print(s.start)}${by} to ${print(s.end)}`;
    }
  }
}

/** A `call` or an `uncall`. */
export function printCall({ backward, name, args }: Call, dialect: Dialect): string {
  const list = `(${args.map((argument) => printExpression(argument, dialect)).join(", ")})`;
  return `${backward ? "uncall" : "call"} ${name}${dialect === "classic" ? "" : list}`;
}

/** A program's lines, with the places that they came from. */
export function linesOf({ dialect, variables, procedures }: Program): Line[] {
  const classic = dialect === "classic";
  const declare = (declared: Declaration): string =>
    (declared.mode ? `${declared.mode} ` : "") + printDeclaration(declared, dialect);
  const printer = new StatementPrinter<Parts>({
    bare: classic,
    empty: classic ? undefined : "skip",
    expression: (e) => printExpression(e, dialect),
    declaration(declared) {
      const isBare = !declared.value && declared.sizes.length === 0;
      const value = declared.type === "stack" ? " = nil" : " = 0";
      return printDeclaration(declared, dialect) + (isBare ? value : "");
    },
    parameter: declare,
    step(step) {
      if (classic && step.kind === "skip") return;
      printer.line(printStep(step, dialect), step.at);
      if (step.kind !== "iterate") return;
      printer.body(step.body);
      printer.line("end", step.at);
    },
  });
  const declareAll = (depth: number): void =>
    variables.forEach((own) => printer.lines.push({ depth, text: declare(own), at: own.at }));
  if (classic) declareAll(0);
  for (const procedure of procedures) {
    if (classic || procedure.name !== "main") {
      printer.procedure(procedure);
      continue;
    }
    if (printer.lines.length > 0) printer.line("");
    printer.line("procedure main()", procedure.at);
    declareAll(1);
    printer.body(procedure.body);
  }
  return printer.lines;
}

/** A program's text, in its own dialect. */
export function print(program: Program): string {
  return joinLines(linesOf(program));
}
