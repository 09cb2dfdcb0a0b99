/**
 * Decides which procedures become one JavaScript function. Those that call each other in a circle
 * do, and keep their frames in an array, so that no recursion uses V8's small stack.
 */
import { bodiesIn, type Body, type Call, type Procedure, type Survey } from "../syntax/mod.ts";

/** A procedure in one direction. */
export interface Routine {
  readonly procedure: Procedure;
  readonly backward: boolean;
  group: Group;
  /** Its place among the group's members. */
  rank: number;
  /** Its statements, with those of all that it calls. */
  size: number;
  /** How often the calls that have been written may run it. */
  runs: number;
}

export interface Group {
  readonly name: string;
  readonly members: Routine[];
  /** Whether its members call each other. */
  readonly framed: boolean;
}

/** Longer chains of calls are framed too, though they are no circles. */
const TALLEST = 100;

function sizeOf(body: Body): number {
  return body.flatMap(bodiesIn).reduce((sum, inner) => sum + sizeOf(inner), body.length);
}

/** The strongly connected components, callees first. This is Tarjan's method without recursion. */
function components<T>(start: T, next: (node: T) => T[]): T[][] {
  const found: T[][] = [], open: T[] = [], index = new Map<T, number>();
  const path: { node: T; low: number; first: number; rest: T[] }[] = [];
  const enter = (node: T): void => {
    path.push({ node, low: index.size, first: open.length, rest: next(node) });
    index.set(node, index.size);
    open.push(node);
  };
  for (enter(start); path.length > 0;) {
    const top = path.at(-1)!, other = top.rest.pop();
    if (other === undefined) {
      path.pop();
      if (top.low < index.get(top.node)!) path.at(-1)!.low = Math.min(path.at(-1)!.low, top.low);
      else {
        found.push(open.splice(top.first));
        for (const node of found.at(-1)!) index.set(node, Infinity);
      }
    } else if (index.has(other)) top.low = Math.min(top.low, index.get(other)!);
    else enter(other);
  }
  return found;
}

/** The routines that a run of `entry` may reach. */
export class Routines {
  /** Callers come before their callees, unless they form a circle. */
  readonly groups: Group[] = [];
  readonly #routines = new Map<Procedure, Routine[]>();

  constructor(readonly survey: Survey, entry: Procedure) {
    const callees = ({ procedure, backward }: Routine): Routine[] =>
      survey.links.get(procedure)!.map(({ call, callee }) =>
        this.of(callee, call.backward !== backward)
      );
    const heights = new Map<Routine, number>(), tall: Routine[] = [];
    for (const members of components(this.of(entry, false), callees)) {
      const called = members.flatMap(callees), isCircle = called.some((own) => !heights.has(own));
      const height = called.reduce((most, own) => Math.max(most, heights.get(own) ?? 0), 0) + 1;
      const inner = isCircle ? Infinity : called.reduce((sum, own) => sum + own.size, 0);
      for (const routine of members) {
        heights.set(routine, height);
        routine.size = inner + sizeOf(routine.procedure.body);
        routine.runs = isCircle ? Infinity : 0;
        if (height > TALLEST) tall.push(routine);
      }
      if (height <= TALLEST) this.#group(members, isCircle);
    }
    if (tall.length > 0) this.#group(tall.reverse(), true);
    this.groups.reverse();
  }

  #group(members: Routine[], framed: boolean): void {
    const group = { name: `p${this.groups.length}`, members, framed };
    members.forEach((routine, rank) => Object.assign(routine, { group, rank }));
    this.groups.push(group);
  }

  of(procedure: Procedure, backward: boolean): Routine {
    if (!this.#routines.has(procedure)) {
      const both = [false, true].map((backward) => ({ procedure, backward }) as Routine);
      this.#routines.set(procedure, both);
    }
    return this.#routines.get(procedure)![Number(backward)];
  }

  calledBy({ name, backward }: Call): Routine | undefined {
    const procedure = this.survey.procedures.get(name);
    return procedure && this.of(procedure, backward);
  }
}
