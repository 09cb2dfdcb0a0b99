/**
 * Blocks under construction. They grow from open ends: forward from a jump, and backward from a
 * come-from. So the same code that lowers a statement also lowers its inverse.
 */
import type { Place } from "../../kit/mod.ts";
import { type Block, block, type Expression, type Link, link, type Step } from "../mod.ts";

type End = "from" | "jump";

interface Node {
  readonly label: string;
  readonly at?: Place;
  /** The steps that were added at each end, innermost first. */
  readonly steps: Record<End, Step[]>;
  from?: Edge;
  jump?: Edge;
  index: number;
}

interface Edge {
  readonly test: Expression | null;
  readonly at?: Place;
  yes: Node;
  no: Node;
}

/** An open end of a block. */
export interface Port {
  readonly node: Node;
  readonly end: End;
}

/** The other end of the same block. */
export function opposite({ node, end }: Port): Port {
  return { node, end: end === "from" ? "jump" : "from" };
}

export function add({ node, end }: Port, step: Step): void {
  node.steps[end].push(step);
}

/** Joins an open jump with an open come-from. */
export function connect(a: Port, b: Port): void {
  a.node[a.end] = { test: null, yes: b.node, no: b.node };
  b.node[b.end] = { test: null, yes: a.node, no: a.node };
}

/** Closes a port with a test that chooses between two others. */
export function fork(port: Port, test: Expression, at: Place | undefined, arms: Port[]): void {
  for (const arm of arms) connect(port, arm);
  port.node[port.end] = { test, at, yes: arms[0].node, no: arms[1].node };
}

function redirect(edge: Edge, old: Node, node: Node): void {
  if (edge.yes === old) edge.yes = node;
  if (edge.no === old) edge.no = node;
}

const GONE = -1;

export class Flowchart {
  readonly #nodes: Node[] = [];

  /** One end of a new block. */
  open(end: End, label: string, at?: Place): Port {
    const steps = { from: [], jump: [] };
    const node: Node = { label, at, steps, from: undefined, jump: undefined, index: 0 };
    this.#nodes.push(node);
    return { node, end };
  }

  /** The blocks, with chains joined and empty ones dropped. The ends that are still open lead out. */
  blocks(): Block[] {
    const stepsOf = new Map<Node, Step[]>();
    for (const node of this.#nodes) {
      if (node.index === GONE || (node.from?.test === null && !node.from.yes.jump!.test)) continue;
      const steps: Step[] = [];
      for (let next: Node | undefined = node; next;) {
        for (const step of next.steps.from.reverse()) steps.push(step);
        for (const step of next.steps.jump) steps.push(step);
        const jump: Edge | undefined = node.jump = next.jump;
        for (const to of jump ? [jump.yes, jump.no] : []) redirect(to.from!, next, node);
        next = jump && !jump.test && !jump.yes.from!.test ? jump.yes : undefined;
        if (next) next.index = GONE;
      }
      stepsOf.set(node, steps);
    }
    for (const [node, steps] of stepsOf) {
      if (steps.length === 0 && bypass(node)) stepsOf.delete(node);
    }
    const nodes = [...stepsOf.keys()];
    nodes.forEach((node, index) => node.index = index);
    const linkOf = (edge?: Edge): Link | null =>
      edge ? link(edge.test, edge.yes.index, edge.no.index, edge.at) : null;
    return nodes.map((node) =>
      block(node.label, linkOf(node.from), stepsOf.get(node)!, linkOf(node.jump), node.at)
    );
  }
}

/** Leads a test past an empty arm, unless its two arms would then be one. */
function bypass(node: Node): boolean {
  const { from, jump } = node;
  if (!from || !jump || from.test || jump.test) return false;
  const before = from.yes.jump!, after = jump.yes.from!;
  if (before.yes === jump.yes || before.no === jump.yes) return false;
  redirect(before, node, jump.yes);
  redirect(after, node, from.yes);
  return true;
}
