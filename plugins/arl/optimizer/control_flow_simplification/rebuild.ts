/** Makes a program of simplified blocks, and cleans it up so that no run costs more. */
import {
  assemble,
  cleanUp,
  ends,
  entryOf,
  type Expression,
  failing,
  markLive,
  Node,
  type Program,
  type Step,
} from "../../mod.ts";
import { addDeadArm, testsToKeep, withIdleLink, withIdleTests } from "./free_tests.ts";

/** What remains of a block that control can pass through. */
export interface SimplifiedBlock {
  readonly steps: Step[];
  /** The test of its `if`, folded. */
  readonly test?: Expression;
  /** The blocks that control can go on to. */
  readonly targets: number[];
  /** Those among them whose `fi` is known to hold for control that comes from here. */
  readonly fiHolds?: readonly number[];
}

export function rebuild(
  program: Program,
  remains: readonly (SimplifiedBlock | undefined)[],
): Program {
  const { blocks, inputs, outputs, temporaries, at } = program, entry = entryOf(program);
  const nodes = blocks.map(({ label, at, origin }) => new Node(label, at, origin));
  const seen = [entry], arrivals = new Uint8Array(blocks.length);
  for (const b of seen) {
    for (const to of remains[b]?.targets ?? []) if (arrivals[to]++ === 0) seen.push(to);
  }
  let exit: Node | undefined;
  for (const b of seen) {
    if (!remains[b]) continue;
    const { steps, test, targets, fiHolds } = remains[b], { jump } = blocks[b], node = nodes[b];
    node.steps = steps;
    if (!jump) exit = node;
    const decided = test?.kind === "constant" && targets.length === 1 &&
      (test.value !== null) === (targets[0] === jump!.yes);
    if (test && !decided) node.if = { test, at: jump!.at, origin: jump!.origin };
    for (const to of targets) {
      const { test, yes, no, at, origin } = blocks[to].from!;
      const needed = yes !== no && (arrivals[to] > 1 || !fiHolds?.includes(to));
      if (needed) nodes[to].fi ??= { test: test!, at, origin };
      node.connect(!node.if || to === jump!.yes, nodes[to], !needed || b === yes);
    }
  }
  if (!exit) return failing(inputs, outputs, at);
  const live = markLive(exit), links = testsToKeep(live), cleaned = cleanUp(nodes[entry], live);
  for (const { node, side, arm } of links) {
    addDeadArm(cleaned, (side === "from" ? node : arm ? node.fromYes! : node.fromNo!).index, side);
  }
  const idle = cleaned.map((source) => withIdleLink(withIdleLink(source, "jump"), "from"));
  return assemble(inputs, outputs, temporaries, idle, at);
}

/** Joins chains, and drops blocks that are empty or lie on no way from the entry to the exit. */
export function simplifyControlFlow(program: Program): Program {
  const remains = program.blocks.map((source): SimplifiedBlock => {
    const targets = ends(source.jump);
    const test = targets.length > 1 ? source.jump!.test! : undefined;
    return { steps: [...withIdleTests(source)], test, targets };
  });
  return rebuild(program, remains);
}
