/** Turns a control-flow graph into a program, without dead ends, chains or empty blocks. */
import type { Place } from "../../kit/mod.ts";
import {
  assertion,
  type Block,
  block,
  eachLeafOfBlock,
  link,
  NIL,
  type Program,
  type Step,
  unary,
} from "../syntax/mod.ts";
import type { Node, Test } from "./control_flow.ts";

const NO_STEPS: readonly Step[] = [];

function holds({ test, at, origin }: Test, truth: boolean): Step {
  return assertion(truth ? test : unary("!", test), at, origin);
}

/** Marks the nodes that reach the exit as live, and returns them. */
export function markLive(exit: Node): Node[] {
  const live = [exit];
  exit.live = true;
  for (let i = 0; i < live.length; i++) {
    const { fromYes, fromNo } = live[i];
    if (fromYes && !fromYes.live) live[live.length] = fromYes, fromYes.live = true;
    if (fromNo && !fromNo.live) live[live.length] = fromNo, fromNo.live = true;
  }
  return live;
}

/** Cuts the arms that lead to no live node. A test with one arm left becomes an assertion. */
function prune(live: readonly Node[]): void {
  for (const node of live) {
    if (node.fi && !(node.fromYes && node.fromNo)) {
      node.steps.unshift(holds(node.fi, node.fromYes !== null));
      node.fromYes ??= node.fromNo;
      node.fi = node.fromNo = null;
    }
    if (node.if && !(node.yes?.live && node.no?.live)) {
      const truth = node.yes?.live ?? false;
      node.steps.push(holds(node.if, truth));
      if (!truth) node.yes = node.no;
      node.if = node.no = null;
    }
  }
}

/** Joins each chain into its first node. */
function joinChains(live: readonly Node[]): void {
  for (const node of live) {
    if (!node.live || (!node.fi && node.fromYes && !node.fromYes.if)) continue;
    for (let next; !node.if && (next = node.yes) && !next.fi; next.live = false) {
      if (node.steps.length === 0) node.steps = next.steps;
      else for (const step of next.steps) node.steps.push(step);
      node.if = next.if;
      node.precede(node.yes = next.yes, next);
      node.precede(node.no = next.no, next);
    }
  }
}

/** Where an arm leads once an empty node is dropped. The arms of a diamond are never merged. */
function shortened(node: Node, arm: Node, other: Node): Node {
  if (arm.fi || arm.if || arm.steps.length > 0 || !arm.yes || arm.yes === other) return arm;
  node.precede(arm.yes, arm);
  return arm.yes;
}

/** The blocks of the `live` nodes, in depth-first order. All must be reached from `entry`. */
export function cleanUp(entry: Node, live: readonly Node[]): Block[] {
  prune(live);
  joinChains(live);
  const order: Node[] = [];
  for (let stack = [entry], node; (node = stack.pop());) {
    if (node.index >= 0) continue;
    node.index = order.push(node) - 1;
    if (node.if) {
      // The true arm goes first, so of two empty arms the false one stays.
      node.yes = shortened(node, node.yes!, node.no!);
      stack.push(node.no = shortened(node, node.no!, node.yes));
    }
    if (node.yes) stack.push(node.yes);
  }
  const linkTo = (test: Test | null, yes: Node | null, no: Node | null): Block["from"] =>
    yes &&
    (test
      ? link(test.test, yes.index, no!.index, test.at, test.origin)
      : link(null, yes.index, yes.index, undefined, undefined));
  return order.map((node) =>
    block(
      node.label,
      linkTo(node.fi, node.fromYes, node.fromNo),
      // An array that has grown has room to spare, and there may be a million of them.
      node.steps.length === 0 ? NO_STEPS : node.steps.slice(),
      linkTo(node.if, node.yes, node.no),
      node.at,
      node.origin,
    )
  );
}

/** The program of these blocks. Of the `candidates`, those that it uses are its temporaries. */
export function assemble(
  inputs: readonly string[],
  outputs: readonly string[],
  candidates: readonly string[],
  blocks: readonly Block[],
  at?: Place,
): Program {
  const unused = new Set(candidates);
  for (let i = 0; i < blocks.length && unused.size > 0; i++) {
    eachLeafOfBlock(blocks[i], (leaf) => leaf.kind === "variable" && unused.delete(leaf.name));
  }
  return {
    inputs,
    outputs,
    temporaries: candidates.filter((name) => !unused.has(name)),
    blocks,
    at,
  };
}

/** The program that always fails. Its text depends only on its inputs and outputs. */
export function failing(
  inputs: readonly string[],
  outputs: readonly string[],
  at?: Place,
): Program {
  return assemble(inputs, outputs, [], [block("fail", null, [assertion(NIL, at)], null)], at);
}

/** Whether a program is the one that `failing` makes. */
export function isFailing({ blocks: [{ steps }, ...more] }: Program): boolean {
  return more.length === 0 && steps.some((step) => step.kind === "assert" && step.test === NIL);
}
