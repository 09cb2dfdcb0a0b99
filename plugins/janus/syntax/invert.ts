import { invertBody } from "../../statements/mod.ts";
import { binary, type Body, type Expression, literal, type Parts, type Program } from "./tree.ts";

const OPPOSITE = { "+": "-", "-": "+", "^": "^", push: "pop", pop: "push" } as const;

/** The `e` of `0 - e`, unless that is a number. */
function subtrahend(e: Expression): Expression | undefined {
  if (e.kind !== "binary" || e.operator !== "-" || e.right.kind === "number") return undefined;
  return e.left.kind === "number" && e.left.value === 0 ? e.right : undefined;
}

/** Minus `e`, in such a way that negating twice gives `e` itself. */
function negated(e: Expression): Expression {
  if (e.kind === "number") return literal(e.value === 0 ? 0 : -e.value, e.at);
  let odd = false;
  for (let inner = subtrahend(e); inner; inner = subtrahend(inner)) odd = !odd;
  return odd ? subtrahend(e)! : binary("-", literal(0, e.at), e, e.at);
}

/** The statements that undo these. With `keepCalls`, the procedures must be inverted too. */
export function invertStatements(body: Body, keepCalls = false): Body {
  return invertBody<Parts>(body, {
    keepCalls,
    step(s) {
      if (s.kind === "update") return { ...s, operator: OPPOSITE[s.operator] };
      if (s.kind === "push" || s.kind === "pop") return { ...s, kind: OPPOSITE[s.kind] };
      if (s.kind !== "iterate") return s;
      const body = invertStatements(s.body, keepCalls);
      return { ...s, start: s.end, step: negated(s.step), end: s.start, body };
    },
  });
}

/** The program in which each procedure, `main` too, does the opposite. */
export function invert(program: Program): Program {
  const procedures = program.procedures
    .map((procedure) => ({ ...procedure, body: invertStatements(procedure.body, true) }));
  return { ...program, procedures };
}
