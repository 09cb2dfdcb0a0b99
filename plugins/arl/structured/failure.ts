/** Says why a lowering failed, in the terms of its source. */
import { type Fault, isPair, printValue, type Value } from "../../kit/mod.ts";
import {
  BINARY,
  type Expression,
  type Link,
  Matcher,
  partsOf,
  type Step,
  UNARY,
  type Values,
} from "../mod.ts";
import { PartPrinter } from "./print.ts";
import { type Known, type Role, spelling } from "./roles.ts";
import { hasKey, keyOf, variablesIn } from "./tree.ts";

/** Prints the parts of a lowering with the names that its source has for them. */
export const asWritten = new PartPrinter((text, e) => e.kind === "variable" ? spelling(e) : text);

/** Nothing if it fails. */
function evaluate(e: Expression, values: Values): Value | undefined {
  if (e.kind === "constant") return e.value;
  if (e.kind === "variable") return values(e.name);
  const a = evaluate(e.kind === "unary" ? e.operand : e.left, values);
  if (a === undefined) return undefined;
  if (e.kind === "unary") return UNARY[e.operator](a);
  const b = evaluate(e.right, values);
  return b === undefined ? undefined : BINARY[e.operator](a, b);
}

function shown(value: Value): string {
  return `'${printValue(value, { width: 40 })}`;
}

/** A specializer or an optimizer may have left other code at a place than the lowering did. */
function isOwn({ parts }: Known, code: Step | Link): boolean {
  const theirs = "kind" in code ? partsOf(code) : [code.test!], matcher = new Matcher(true);
  return theirs.every((part) => parts.some((own) => matcher.expressions(own, part)));
}

/** The cause, where the statement tells more of it than its step or test does. */
function causeOf(role: Role, backward: boolean, values: Values): string | undefined {
  if (role.kind === "leftover") {
    return `${spelling(role.variable)} must be nil at the end of its case`;
  }
  if (!("entry" in role)) return undefined;
  const isEntering = role.entry !== backward;
  switch (role.kind) {
    case "if":
    case "from": {
      const truth = evaluate(role.test, values);
      if (truth === undefined || isEntering === (role.kind === "if")) return undefined;
      const lead = `the test after ${role.entry ? role.kind : role.kind === "if" ? "fi" : "until"}`;
      return role.kind === "if"
        ? `${lead} is ${truth !== null}, but control came through ${
          truth === null ? "then" : "else"
        }`
        : truth === null
        ? `${lead} must be true when the loop is entered`
        : `${lead} must be false when the loop comes round again`;
    }
    case "local":
    case "local check":
    case "argument": {
      const { variable, value } = role.binding, wanted = evaluate(value, values);
      const found = values(variable.name);
      if (isEntering || wanted === undefined || found === undefined) return undefined;
      const [is, not] = [found, wanted].map(shown);
      return role.kind === "argument"
        ? `the argument ${asWritten.expression(value)} must come back unchanged, ` +
          `but is ${is} and not ${not}`
        : `${spelling(variable)} must end as ${not}, but is ${is}`;
    }
    case "key":
    case "case":
      return causeInMatch(role, isEntering, values);
  }
}

function causeInMatch(
  { kind, entry, subject, sides, side }: Extract<Role, { kind: "key" | "case" }>,
  isEntering: boolean,
  values: Values,
): string | undefined {
  const name = spelling(subject), value = values(subject.name), key = keyOf(side.pattern);
  if (value === undefined) return undefined;
  const isAtom = kind === "key" && key!.isHead && !isPair(value);
  if (!isEntering) {
    if (kind === "case") return undefined;
    return isAtom
      ? `${name} is built as an atom or a number, which the match could not tell from a pair`
      : `${name} is built with this key by another case, so the match could not be undone`;
  }
  if (isAtom || (key && !hasKey(value, key))) {
    const why = keyOf(sides.at(-1)!.pattern) ? "" : ", since the last one takes only pairs and nil";
    return `no ${entry ? "case" : "yield"} applies to ${name}${why}`;
  }
  const isTaken = variablesIn([side.pattern])
    .some((own) => own.name !== subject.name && values(own.name) !== null);
  return isTaken ? undefined : `${name} does not fit this pattern`;
}

/** `code` is the step or test that failed. Without it, the run has reached a limit. */
export function explain(
  site: Known,
  fault: Fault,
  code: Step | Link | undefined,
  values: Values,
): Fault {
  const { role, backward = false, parts, scope } = site;
  if (!code) {
    const place = `in the procedure ${scope.frame.procedure.name}`;
    return { ...fault, message: fault.message.replace(/in the block .*/, place) };
  }
  const lead = backward ? "running backward, " : "";
  if (!isOwn(site, code)) return { ...fault, message: lead + fault.message };
  const variables = variablesIn(parts).filter(({ at }) => at);
  const cause = causeOf(role, backward, values);
  const message = cause ?? fault.message.replace(/^\S+(?= must be nil)/, (name) => {
    const meant = variables.find((own) => own.name === name);
    return meant ? spelling(meant) : name;
  });
  const telling = cause && "subject" in role ? [role.subject] : variables;
  const here = new Set(
    telling.filter(({ name }) => values(name) !== undefined)
      .map((own) => `${spelling(own)} = ${shown(values(own.name)!)}`),
  );
  const hints = [
    backward && role.kind === "step" && "kind" in code && code.kind !== "assert" &&
    `Backward, that line reads: ${asWritten.step(code)}`,
    here.size > 0 && `Here ${[...here].slice(0, 6).join(", ")}.`,
  ];
  // That no case applies is no fault of the last one that was tried.
  const at = "subject" in role && cause?.startsWith("no ") ? role.subject.at : site;
  return { message: lead + message, at, hint: hints.filter(Boolean).join("\n  ") };
}
