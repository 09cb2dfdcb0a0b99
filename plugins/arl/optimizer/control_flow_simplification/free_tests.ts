/** A test is free, and an assertion costs a step. So no test may become one without a gain. */
import {
  assertion,
  type Block,
  block,
  evaluable,
  type Expression,
  type Link,
  link,
  mayFail,
  NIL,
  type Node,
  type Step,
} from "../../mod.ts";

type Side = "from" | "jump";

/** Whether a link has a test, but leads to the same block either way. */
function isIdle(l: Link | null): l is Link & { test: Expression } {
  return l !== null && l.test !== null && l.yes === l.no;
}

/** A block's steps, with an assertion for each idle test that can fail. */
export function withIdleTests({ from, steps, jump }: Block): readonly Step[] {
  if (!isIdle(from) && !isIdle(jump)) return steps;
  const idle = (l: Link | null): Step[] =>
    isIdle(l) && mayFail(l.test) ? [assertion(evaluable(l.test), l.at, l.origin)] : [];
  return [...idle(from), ...steps, ...idle(jump)];
}

/** The block without its first or last step, and with this link at that end. */
function relinked(source: Block, side: Side, l: Link): Block {
  const { label, from, steps, jump, at, origin } = source;
  return side === "from"
    ? block(label, l, steps.slice(1), jump, at, origin)
    : block(label, from, steps.slice(0, -1), l, at, origin);
}

function stepAt({ steps }: Block, side: Side): Step | undefined {
  return steps.at(side === "from" ? 0 : -1);
}

/** The reverse of `withIdleTests`: an assertion that only evaluates becomes an idle test. */
export function withIdleLink(source: Block, side: Side): Block {
  const step = stepAt(source, side), plain = source[side];
  if (!plain || plain.test || step?.kind !== "assert") return source;
  const { test, at, origin } = step;
  const evaluates = test.kind === "binary" && test.operator === "||" &&
    test.right.kind === "constant" && test.right.value !== null;
  return evaluates
    ? relinked(source, side, link(test.left, plain.yes, plain.yes, at, origin))
    : source;
}

/** Makes the assertion at one end of a block a test again. No run gets through its false arm. */
export function addDeadArm(blocks: Block[], b: number, side: Side): void {
  const { test, at, origin } = stepAt(blocks[b], side) as Step & { kind: "assert" };
  const dead = blocks.length, never = link(NIL, b, dead, at), round = link(null, dead, dead);
  blocks[b] = relinked(blocks[b], side, link(test, blocks[b][side]!.yes, dead, at, origin));
  blocks.push(
    side === "jump" ? block("dead", never, [], round, at) : block("dead", round, [], never, at),
  );
}

/**
 * The clean-up makes a test with one arm left an assertion, and mostly saves a jump by joining two
 * blocks. Returns the tests where it cannot: the `fi` of `node`, or the `if` before its `arm`.
 */
export function testsToKeep(live: readonly Node[]): { node: Node; side: Side; arm: boolean }[] {
  const forks = ({ yes, no }: Node): boolean | undefined => yes?.live && no?.live;
  const found: ReturnType<typeof testsToKeep> = [];
  for (const node of live) {
    const { fi, fromYes, fromNo } = node;
    if (!fi) continue;
    if (fromYes && fromNo) {
      if (fromYes.if && !forks(fromYes)) found.push({ node, side: "jump", arm: true });
      if (fromNo.if && !forks(fromNo)) found.push({ node, side: "jump", arm: false });
    } else if (forks((fromYes ?? fromNo)!)) found.push({ node, side: "from", arm: true });
  }
  return found;
}
