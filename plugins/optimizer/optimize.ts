import { checkMemory, type Limits } from "../../core/mod.ts";
import {
  assemble,
  assertion,
  type Block,
  cleanUp,
  declared,
  ends,
  entryOf,
  evaluable,
  failing,
  invert,
  type Link,
  Node,
  type Program,
  reversePostorder,
  type Step,
} from "../arl/mod.ts";
import { FALSE } from "./domain.ts";
import { assume, evaluate } from "./evaluate.ts";
import { exactly, Facts } from "./facts.ts";
import { follow, improve } from "./steps.ts";

/** Each pass takes linear time, and few programs gain from a fourth. */
const PASSES = 12;

/**
 * Reasons forwards and backwards in turn, until nothing changes. Reasoning backwards is reasoning
 * forwards about the inverse: a check can go if a later one fails on all that it would stop.
 */
export function optimize(source: Program, limits: Limits): Program {
  let program = pass(source, true, limits);
  for (let passes = 1; passes < PASSES; passes += 2) {
    // A later check inside or after a loop might never be reached, and the run then never fail.
    const backward = invert(pass(invert(program), false, limits));
    if (weight(backward) === weight(program)) break;
    program = pass(backward, true, limits);
    if (weight(backward) === weight(program)) break;
  }
  return program;
}

function weight({ blocks }: Program): string {
  const count = (measure: (block: Block) => number): number =>
    blocks.reduce((sum, b) => sum + measure(b), 0);
  return `${blocks.length} ${count(({ steps }) => steps.length)} ${
    count(({ from, jump }) => +!!from?.test + +!!jump?.test)
  }`;
}

/** The facts on arrival at `to`, given those at the jump of `from`. */
function along({ blocks }: Program, from: number, to: number, atJump: Facts): Facts {
  const facts = atJump.copy();
  for (const [link, end] of [[blocks[from].jump!, to], [blocks[to].from!, from]] as const) {
    if (link.yes !== link.no) assume(link.test!, link.yes === end, facts);
  }
  return facts;
}

/** The facts at the start of each block that can be reached. */
function analyse(program: Program, throughLoops: boolean, limits: Limits): (Facts | undefined)[] {
  const { blocks } = program;
  const order = reversePostorder(program);
  const rank = new Int32Array(blocks.length).fill(-1);
  order.forEach((b, i) => rank[b] = i);
  const isLoopHead = (b: number): boolean =>
    ends(blocks[b].from).some((from) => rank[from] >= rank[b]);
  const starts: (Facts | undefined)[] = blocks.map(() => undefined);
  const stale = new Uint8Array(blocks.length);
  const initial = starts[order[0]] = new Facts();
  const inputs = new Set(program.inputs);
  for (const name of declared(program)) if (!inputs.has(name)) initial.assign(name, FALSE);
  stale[order[0]] = 1;
  while (stale.includes(1)) {
    for (const b of order) {
      if (!stale[b]) continue;
      stale[b] = 0;
      checkMemory(limits, blocks[b].at);
      const facts = starts[b]!.copy();
      follow(blocks[b].steps, facts);
      for (const to of facts.impossible ? [] : ends(blocks[b].jump)) {
        const arriving = along(program, b, to, facts);
        if (arriving.impossible || (starts[to] && !starts[to].weaken(arriving))) continue;
        starts[to] ??= !throughLoops && isLoopHead(to) ? new Facts() : arriving;
        stale[to] = 1;
      }
    }
  }
  return starts;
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

/** The step that stands for a test whose two labels are equal. */
function idleTest(link: Link | null): Step[] {
  return link?.test && link.yes === link.no
    ? [assertion(evaluable(link.test), link.at, link.origin)]
    : [];
}

/** Rewrites a program by the facts that hold from its entry on. */
function pass(source: Program, throughLoops: boolean, limits: Limits): Program {
  const program = withoutIdleDiamonds(source);
  const { blocks, inputs, outputs, temporaries, at } = program;
  const starts = analyse(program, throughLoops, limits);
  const nodes = blocks.map(({ label, at, origin }) => new Node(label, at, origin));
  let exit: Node | undefined;
  const seen = new Set([entryOf(program)]);
  for (const b of seen) {
    checkMemory(limits, blocks[b].at);
    const { from, steps, jump } = blocks[b], node = nodes[b], facts = starts[b]!.copy();
    node.steps = improve([...idleTest(from), ...steps, ...idleTest(jump)], facts);
    if (facts.impossible) continue;
    if (!jump) exit = node;
    if (from && from.yes !== from.no) {
      node.fi = { test: from.test!, at: from.at, origin: from.origin };
    }
    if (jump && jump.yes !== jump.no) {
      node.if = {
        test: evaluate(jump.test!, facts, true).folded,
        at: jump.at,
        origin: jump.origin,
      };
    }
    for (const to of ends(jump)) {
      if (!starts[to] || along(program, b, to, facts).impossible) continue;
      node.connect(to === jump!.yes, nodes[to], b === blocks[to].from!.yes);
      seen.add(to);
    }
  }
  return exit
    ? assemble(inputs, outputs, temporaries, cleanUp(nodes[entryOf(program)], exit), at)
    : failing(inputs, outputs, at);
}
