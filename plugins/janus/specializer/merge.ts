/** Joins the updates of one cell that unrolling has put in a row. */
import {
  type Access,
  binary,
  type Body,
  literal,
  type Program,
  type Statement,
  type Step,
} from "../mod.ts";

type Update = Step & { kind: "update" };

/** The most updates in one, so that its expression stays readable and shallow. */
const LONGEST = 64;

function isSameCell(a: Access, b: Access): boolean {
  return a.name === b.name && a.indices.length === b.indices.length &&
    a.indices.every((index, i) => {
      const other = b.indices[i];
      return index.kind === "number" && other.kind === "number" && index.value === other.value;
    });
}

/** Neither may read the cell, so neither depends on the other. In a field, each `^=` may fail. */
function joined(a: Update, b: Update, { prime }: Program): Update | undefined {
  const isXor = a.operator === "^";
  if (!isSameCell(a.target, b.target) || isXor !== (b.operator === "^") || (isXor && prime)) return;
  const operator = isXor ? "^" : a.operator === b.operator ? "+" : "-";
  if (!isXor && a.value.kind === "number" && b.value.kind === "number") {
    const terms = [Number(a.value.value), Number(b.value.value) * (operator === "+" ? 1 : -1)];
    const isSmall = terms.every((term) => Math.abs(term) < 2 ** 30);
    if (isSmall) return { ...a, value: literal(terms[0] + terms[1]) };
  }
  return { ...a, value: binary(operator, a.value, b.value, b.at) };
}

export function mergeUpdates(body: Body, program: Program): Body {
  const merged: Statement[] = [], inner = (own: Body): Body => mergeUpdates(own, program);
  let length = 0;
  for (const s of body) {
    const last = merged.at(-1);
    const both = s.kind === "update" && last?.kind === "update" && length < LONGEST &&
      joined(last, s, program);
    length = both ? length + 1 : 1;
    if (both) merged[merged.length - 1] = both;
    else if (s.kind === "if") merged.push({ ...s, yes: inner(s.yes), no: inner(s.no) });
    else if (s.kind === "from") merged.push({ ...s, forth: inner(s.forth), back: inner(s.back) });
    else merged.push(s.kind === "local" ? { ...s, body: inner(s.body) } : s);
  }
  return merged;
}
