import { type Link, link, type Program, unary } from "../syntax/mod.ts";
import { invert } from "./invert.ts";

function negated(l: Link | null): Link | null {
  return l?.test ? link(unary("!", l.test), l.no, l.yes, l.at, l.origin) : l;
}

/** A correct inverse that is not structural: every test is negated, and its arms are swapped. */
export function invertNegating(program: Program): Program {
  const inverse = invert(program);
  const blocks = inverse.blocks.map((b) => ({
    ...b,
    from: negated(b.from),
    jump: negated(b.jump),
  }));
  return { ...inverse, blocks };
}
