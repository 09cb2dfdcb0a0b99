/**
 * Forward substitution: a temporary that is computed, used and uncomputed goes, and its expression
 * is put where it is used.
 */
import { isPair, type Watch } from "../../../kit/mod.ts";
import {
  assemble,
  assertion,
  block,
  evaluable,
  type Expression,
  type Link,
  link,
  mapStep,
  mayFail,
  partsOf,
  type Program,
  type Step,
  substitute,
  variablesOf,
} from "../../mod.ts";
import { maxDepth } from "../bounds.ts";
import { type Claim, type ClaimsRead, findClaims, type StepClaims } from "./claims.ts";

/** An expression of more operators and leaves than this is not copied to several uses. */
const LARGEST_COPY = 12;

/** The expression of a temporary that goes, after the temporaries that it reads were substituted. */
interface Inlined {
  readonly value: Expression;
  readonly size: number;
  readonly height: number;
}

function heightOf(e: Expression, leaf: (e: Expression) => number): number {
  if (e.kind === "unary") return 1 + heightOf(e.operand, leaf);
  return e.kind === "binary"
    ? 1 + Math.max(heightOf(e.left, leaf), heightOf(e.right, leaf))
    : leaf(e);
}

/** Decides which temporaries go. The text must neither blow up nor get too deep to read back. */
class Inliner {
  readonly #uses = new Map<Claim, { count: number; depth: number }>();
  readonly #inlined = new Map<Claim, Inlined | null>();

  constructor(readonly maxDepth: number) {}

  /** Notes the uses in an expression. Those in a step that uncomputes or repeats another are not `counted`. */
  note(e: Expression, reads: ClaimsRead, counted: boolean): void {
    if (reads.size === 0) return;
    const depth = heightOf(e, () => 0);
    for (const name of variablesOf(e)) {
      const claim = reads.get(name)?.representative;
      if (!claim) continue;
      const uses = this.#uses.getOrInsertComputed(claim, () => ({ count: 0, depth: 0 }));
      if (counted) uses.count++;
      uses.depth = Math.max(uses.depth, depth);
    }
  }

  /** Ask for temporaries in the order of their computation, or a long chain would recurse. */
  of(claim?: Claim): Inlined | null {
    if (!claim || claim.broken) return null;
    return this.#inlined.getOrInsertComputed(claim.representative, ({ value, reads }) => {
      const { count, depth } = this.#uses.get(claim.representative) ?? { count: 0, depth: 1 };
      const inner = (e: Expression): Inlined | null =>
        e.kind === "variable" ? this.of(reads.get(e.name)) : null;
      const sizeOf = (e: Expression): number =>
        e.kind === "binary"
          ? 1 + sizeOf(e.left) + sizeOf(e.right)
          : e.kind === "unary"
          ? 1 + sizeOf(e.operand)
          : inner(e)?.size ?? (e.kind === "constant" && isPair(e.value) ? LARGEST_COPY + 1 : 1);
      const size = sizeOf(value!), height = heightOf(value!, (e) => inner(e)?.height ?? 0);
      if ((count > 1 && size > LARGEST_COPY) || height + depth > this.maxDepth) return null;
      return { value: this.put(value!, reads), size, height };
    });
  }

  put<E extends Expression>(e: E, reads: ClaimsRead): E {
    return reads.size > 0 ? substitute(e, (v) => this.of(reads.get(v.name))?.value ?? v) as E : e;
  }
}

/** Returns the program itself if no temporary can go. */
export function substituteForward(program: Program, watch: Watch): Program {
  const claims = findClaims(program, watch);
  if (!claims) return program;
  const inliner = new Inliner(maxDepth(watch.limits)), blocks = [...program.blocks];
  for (const [b, own] of claims) {
    const { from, steps, jump } = blocks[b];
    if (from?.test) inliner.note(from.test, own.fi, true);
    if (jump?.test) inliner.note(jump.test, own.if, true);
    own.steps.forEach(({ reads, computes, uncomputes }, i) => {
      const mirrored = (computes ?? uncomputes)?.broken === false;
      const counted = !mirrored || (computes !== undefined && computes.representative === computes);
      for (const part of partsOf(steps[i])) inliner.note(part, reads, counted);
    });
  }
  let removed = 0;
  const rewrite = (step: Step, { reads, computes, uncomputes }: StepClaims): Step[] => {
    const inlined = inliner.of(computes ?? uncomputes);
    if (!inlined) return [reads.size > 0 ? mapStep(step, (e) => inliner.put(e, reads)) : step];
    removed++;
    // Where nothing is sure to evaluate the expression soon, its failure is kept by an assertion.
    const checked = computes && !computes.reevaluated && mayFail(inlined.value);
    return checked ? [assertion(evaluable(inlined.value), step.at, step.origin)] : [];
  };
  const relinked = (l: Link | null, reads: ClaimsRead): Link | null =>
    l?.test ? link(inliner.put(l.test, reads), l.yes, l.no, l.at, l.origin) : l;
  for (const [b, own] of claims) {
    const { label, from, steps, jump, at, origin } = blocks[b];
    watch.check(at);
    const kept = steps.flatMap((step, i) => rewrite(step, own.steps[i]));
    blocks[b] = block(label, relinked(from, own.fi), kept, relinked(jump, own.if), at, origin);
  }
  const { inputs, outputs, temporaries, at } = program;
  return removed > 0 ? assemble(inputs, outputs, temporaries, blocks, at) : program;
}
