/** Procedures that are not inlined. Each has one copy for each direction, which all its calls share. */
import { binary, constant, pair, replacement, unary, variable } from "../mod.ts";
import { connect, opposite, type Port } from "./flowchart.ts";
import type { Layout } from "./layout.ts";
import type { Resolved } from "./resolve.ts";
import { type Frame, PLUMBING, type Scope, scopeOf } from "./roles.ts";

/** The number of a call's return point, and the two open ends that its copy lies between. */
interface Gap {
  readonly number: number;
  readonly ports: readonly Port[];
}

export class Sharing {
  readonly #copies = new Map<string, { frame: Frame; gaps: Gap[] }>();
  readonly #returns = new Map<Resolved, NonNullable<Frame["returns"]>>();

  constructor(readonly layout: Layout) {}

  /** Moves these variables into the procedure's own parameters, and pushes a return point. */
  call(port: Port, scope: Scope, callee: Frame, names: string[], isRecursion: boolean): Port {
    const { layout } = this, { procedure, backward, call } = callee, { at } = call!;
    const points = layout.helper(procedure.name, "returns");
    const returns = this.#returns.getOrInsert(procedure, { name: points.name, frames: [] });
    const number = returns.frames.push(callee) - 1;
    const moves = procedure.parameters.map(({ name }, i) => [variable(name), variable(names[i])])
      .filter(([to, from]) => to.name !== from.name);
    const saved = new Set(isRecursion ? moves.map(([to]) => to.name) : []);
    const enter = (port: Port, entry: boolean): Port => {
      for (const name of saved) layout.step(port, scope, layout.saving(variable(name), at));
      for (const [to, from] of moves) {
        // A parameter that is passed on in another position has just been put on its stack.
        const stack = saved.has(from.name) && layout.helper(from.name, "stack");
        const move = stack ? replacement(pair(to, stack), stack, at) : replacement(to, from, at);
        layout.step(port, scope, move);
      }
      const push = replacement(points, pair(constant(number), points), at);
      layout.step(port, scope, push, { kind: "call", entry, callee });
      return port;
    };
    const after = layout.open(port.end, scope, "return", at);
    const frame: Frame = { procedure, backward, bound: new Map(), returns };
    this.#copies.getOrInsert(`${backward} ${procedure.name}`, { frame, gaps: [] })
      .gaps.push({ number, ports: [enter(port, true), enter(opposite(after), false)] });
    layout.writes.forget();
    return after;
  }

  /** Lays out each copy that is called, and joins it to its calls. */
  finish(lowerBody: (port: Port, scope: Scope) => Port): void {
    // The iteration also meets the copies that are asked for meanwhile.
    const copies = this.#copies.values().map(({ frame, gaps }) => {
      const scope = scopeOf(frame), { backward, procedure } = frame;
      const first = this.layout.open(backward ? "from" : "jump", scope, "", procedure.at);
      return { scope, gaps, ends: [opposite(first), lowerBody(first, scope)] };
    }).toArray();
    for (const { scope, gaps, ends } of copies) {
      for (const end of ends) this.#dispatch(end, scope, gaps);
    }
  }

  /** Leads one end of a copy to its calls, by halving the numbers of their return points. */
  #dispatch(port: Port, scope: Scope, gaps: readonly Gap[]): void {
    if (gaps.length === 1) return connect(port, gaps[0].ports.find(({ end }) => end !== port.end)!);
    const { returns, procedure: { at } } = scope.frame, middle = gaps.length >> 1;
    const test = binary("<", unary("hd", variable(returns!.name)), constant(gaps[middle].number));
    const halves = [gaps.slice(0, middle), gaps.slice(middle)];
    const word = port.end === "jump" ? "return" : "call";
    this.layout.fork(port, scope, { test, at }, PLUMBING, [word, word])
      .forEach((arm, i) => this.#dispatch(arm, scope, halves[i]));
  }
}
