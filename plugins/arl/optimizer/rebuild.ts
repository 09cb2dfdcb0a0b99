/** Makes a program of what remains of its blocks, and cleans it up at no cost to any run. */
import {
  assemble,
  assertion,
  type Block,
  block,
  cleanUp,
  ends,
  entryOf,
  evaluable,
  type Expression,
  failing,
  type Link,
  link,
  markLive,
  mayFail,
  NIL,
  Node,
  type Program,
  type Step,
} from "../mod.ts";

/** What remains of a block that control can pass through. */
export interface Remains {
  readonly steps: Step[];
  /** The test of its `if`, folded. */
  readonly test?: Expression;
  /** The blocks that control can go on to. */
  readonly targets: number[];
  /** Those among them whose `fi` is sure to let control from here pass. */
  readonly welcoming?: readonly number[];
}

type Side = "from" | "jump";

function isIdle(l: Link | null): l is Link & { test: Expression } {
  return l !== null && l.test !== null && l.yes === l.no;
}

/**
 * A block's steps, with an assertion for each test whose two labels are equal and that can fail.
 */
export function withIdleTests({ from, steps, jump }: Block): readonly Step[] {
  if (!isIdle(from) && !isIdle(jump)) return steps;
  const idle = (l: Link | null): Step[] =>
    isIdle(l) && mayFail(l.test) ? [assertion(evaluable(l.test), l.at, l.origin)] : [];
  return [...idle(from), ...steps, ...idle(jump)];
}

/** The block, with the step at one end given up for this link. */
function relinked(source: Block, side: Side, l: Link): Block {
  const { label, from, steps, jump, at, origin } = source;
  return side === "from"
    ? block(label, l, steps.slice(1), jump, at, origin)
    : block(label, from, steps.slice(0, -1), l, at, origin);
}

function stepAt({ steps }: Block, side: Side): Step | undefined {
  return steps.at(side === "from" ? 0 : -1);
}

/** An assertion that only evaluates something is free as the test of a link that has none. */
function withIdleLink(source: Block, side: Side): Block {
  const step = stepAt(source, side), plain = source[side];
  if (!plain || plain.test || step?.kind !== "assert") return source;
  const { test, at, origin } = step;
  const evaluates = test.kind === "binary" && test.operator === "||" &&
    test.right.kind === "constant" && test.right.value !== null;
  return evaluates
    ? relinked(source, side, link(test.left, plain.yes, plain.yes, at, origin))
    : source;
}

/**
 * Makes the assertion at one end of a block a test again, with a false arm that no run gets
 * through.
 */
function addDeadArm(blocks: Block[], b: number, side: Side): void {
  const { test, at, origin } = stepAt(blocks[b], side) as Step & { kind: "assert" };
  const dead = blocks.length, never = link(NIL, b, dead, at), round = link(null, dead, dead);
  blocks[b] = relinked(blocks[b], side, link(test, blocks[b][side]!.yes, dead, at, origin));
  blocks.push(
    side === "jump" ? block("dead", never, [], round, at) : block("dead", round, [], never, at),
  );
}

/**
 * A test with one arm left becomes an assertion, which costs a step. Mostly two blocks are then
 * joined, which saves more. Returns the links where they are not: `node` is the block that stays.
 */
function unpaid(live: readonly Node[]): { node: Node; side: Side; arm: boolean }[] {
  const forks = ({ yes, no }: Node): boolean | undefined => yes?.live && no?.live;
  const found: ReturnType<typeof unpaid> = [];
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

export function rebuild(program: Program, remains: readonly (Remains | undefined)[]): Program {
  const { blocks, inputs, outputs, temporaries, at } = program, entry = entryOf(program);
  const nodes = blocks.map(({ label, at, origin }) => new Node(label, at, origin));
  const seen = [entry], arrivals = new Uint8Array(blocks.length);
  for (const b of seen) {
    for (const to of remains[b]?.targets ?? []) if (arrivals[to]++ === 0) seen.push(to);
  }
  let exit: Node | undefined;
  for (const b of seen) {
    if (!remains[b]) continue;
    const { steps, test, targets, welcoming } = remains[b], { jump } = blocks[b], node = nodes[b];
    node.steps = steps;
    if (!jump) exit = node;
    const decided = test?.kind === "constant" && targets.length === 1 &&
      (test.value !== null) === (targets[0] === jump!.yes);
    if (test && !decided) node.if = { test, at: jump!.at, origin: jump!.origin };
    for (const to of targets) {
      const { test, yes, no, at, origin } = blocks[to].from!;
      const needed = yes !== no && (arrivals[to] > 1 || !welcoming?.includes(to));
      if (needed) nodes[to].fi ??= { test: test!, at, origin };
      node.connect(!node.if || to === jump!.yes, nodes[to], !needed || b === yes);
    }
  }
  if (!exit) return failing(inputs, outputs, at);
  const live = markLive(exit), links = unpaid(live), cleaned = cleanUp(nodes[entry], live);
  for (const { node, side, arm } of links) {
    addDeadArm(cleaned, (side === "from" ? node : arm ? node.fromYes! : node.fromNo!).index, side);
  }
  const idle = cleaned.map((source) => withIdleLink(withIdleLink(source, "jump"), "from"));
  return assemble(inputs, outputs, temporaries, idle, at);
}

/**
 * Only joins chains, and drops blocks that are empty or lie on no way from the entry to the exit.
 */
export function tidy(program: Program): Program {
  const remains = program.blocks.map((source): Remains => {
    const targets = ends(source.jump);
    const test = targets.length > 1 ? source.jump!.test! : undefined;
    return { steps: [...withIdleTests(source)], test, targets };
  });
  return rebuild(program, remains);
}
