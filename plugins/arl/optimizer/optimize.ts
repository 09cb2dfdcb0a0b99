import { type Limits, Watch } from "../../kit/mod.ts";
import {
  assemble,
  cleanUp,
  entryOf,
  evaluable,
  failing,
  invert,
  type Link,
  Node,
  type Program,
} from "../mod.ts";
import { analyse } from "./analyse.ts";
import { exactly } from "./facts.ts";

/** Each pass takes linear time, and few programs gain from a fourth. */
const PASSES = 12;

/**
 * Reasons forwards and backwards in turn, until nothing changes. Reasoning backwards is reasoning
 * forwards about the inverse: a check can go if a later one fails on all that it would stop.
 */
export function optimize(source: Program, limits: Limits): Program {
  const watch = new Watch(limits);
  let program = pass(source, true, watch);
  for (let passes = 1; passes < PASSES; passes += 2) {
    // A later check inside or after a loop might never be reached, and the run then never fail.
    const backward = invert(pass(invert(program), false, watch));
    if (weight(backward) === weight(program)) break;
    program = pass(backward, true, watch);
    if (weight(backward) === weight(program)) break;
  }
  return program;
}

/** The blocks, steps and tests of a program. No pass adds to one without taking from another. */
function weight({ blocks }: Program): string {
  let steps = 0, tests = 0;
  for (const block of blocks) {
    steps += block.steps.length;
    if (block.jump?.test) tests++;
  }
  return `${blocks.length} ${steps} ${tests}`;
}

/** A diamond with empty arms, whose `if` and `fi` ask the same, only evaluates its test. */
function withoutIdleDiamonds(program: Program): Program {
  const blocks = [...program.blocks];
  const idle = (link: Link): Link => ({ ...link, test: evaluable(link.test!) });
  program.blocks.forEach(({ jump }, top) => {
    if (!jump || jump.yes === jump.no) return;
    const [[lastYes, bottom], [lastNo, other]] = [jump.yes, jump.no].map((arm) => {
      const { from, steps, jump } = program.blocks[arm];
      return !from!.test && steps.length === 0 && jump && !jump.test ? [arm, jump.yes] : [top, arm];
    });
    const from = program.blocks[bottom].from!;
    if (
      bottom !== other || from.yes !== lastYes || from.no !== lastNo ||
      !exactly.expressions(jump.test!, from.test!)
    ) return;
    blocks[top] = { ...blocks[top], jump: idle(jump) };
    blocks[bottom] = { ...blocks[bottom], from: idle(from) };
  });
  return { ...program, blocks };
}

/** Rewrites a program by the facts that hold from its entry on. */
function pass(source: Program, throughLoops: boolean, watch: Watch): Program {
  const program = withoutIdleDiamonds(source),
    { blocks, inputs, outputs, temporaries, at } = program;
  const remains = analyse(program, throughLoops, watch), entry = entryOf(program);
  const nodes = blocks.map(({ label, at, origin }) => new Node(label, at, origin));
  let exit: Node | undefined;
  const seen = new Set([entry]);
  for (const b of seen) {
    if (!remains[b]) continue;
    const { steps, test, targets } = remains[b], { from, jump } = blocks[b], node = nodes[b];
    node.steps = steps;
    if (!jump) exit = node;
    if (from && from.yes !== from.no) {
      node.fi = { test: from.test!, at: from.at, origin: from.origin };
    }
    if (test) node.if = { test, at: jump!.at, origin: jump!.origin };
    for (const to of targets) {
      node.connect(to === jump!.yes, nodes[to], b === blocks[to].from!.yes);
      seen.add(to);
    }
  }
  if (!exit) return failing(inputs, outputs, at);
  return assemble(inputs, outputs, temporaries, cleanUp(nodes[entry], exit), at);
}
