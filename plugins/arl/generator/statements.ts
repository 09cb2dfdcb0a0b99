/** Random programs, made of the idioms of reversible programming and of some noise. */
import type { Below } from "../../kit/mod.ts";
import { TextBuilder } from "./flowchart.ts";
import { Terms } from "./terms.ts";

const INPUTS = ["n", "m", "x", "y", "l"];
const MOVES = [
  "(x . y) <- (y . x)",
  "(n . m) <- (m . n)",
  "l <- (x . l)",
  "(x . l) <- l",
  "k <- (y . k)",
  "skip",
];
/** Statements that hold others stand no deeper than this. */
const DEEPEST = 2;

class Statements extends Terms {
  readonly chart = new TextBuilder();

  body(depth: number, count: number = this.below(3)): void {
    for (; count > 0; count--) {
      if (depth <= DEEPEST && this.below(3) > 0) this.#compound(depth);
      else this.chart.add(this.#step());
    }
  }

  #step(): string {
    const [v, w] = this.variables(2), number = this.one(["n", "m"]);
    const sum = (): string => `${number} ${this.one(["+=", "-="])} ${this.numeric(number)}`;
    const side = (): string => this.pattern(this.variables(this.below(4)));
    return this.one([
      sum,
      sum,
      () => `${this.one(["x", "y"])} ^= '${this.one(["a", "a", "b", "nil"])}`,
      () => `${v} ^= ${this.expression(v)}`,
      () => this.one([...MOVES, `(${v} . ${w}) <- (${w} . ${v})`]),
      () => this.below(2) ? `assert(${this.expression()})` : `${side()} <- ${side()}`,
    ])();
  }

  #compound(depth: number): void {
    const { chart } = this, [t, u] = this.below(2) ? ["t", "u"] : ["u", "t"];
    const test = this.expression(), compute = `${t} ^= ${this.expression(t)}`;
    const inside = (): void => this.body(depth + 1);
    const around = (open: string, close: string, middle = inside): void => {
      chart.add(open);
      middle();
      chart.add(close);
    };
    this.one([
      () => around(compute, compute),
      () => around(`${t} <- (x . n)`, `(x . n) <- ${t}`),
      () => chart.diamond(test, test, inside),
      () => chart.diamond(test, test, inside),
      () => chart.diamond(test, this.expression(), inside),
      () => (chart.add(compute), chart.diamond(t, t, inside)),
      // A temporary that lives across a test, and again across the join.
      () => around(compute, compute, () => chart.diamond(t, t, () => around(compute, compute))),
      // A list of known shape, with its first item changed in place.
      () => {
        const change = (): void =>
          around(`(${u} . ${t}) <- ${t}`, `${t} <- (${u} . ${t})`, () => chart.add(`${u} += m`));
        const list = `(n . (x . '${this.one(["nil", "a", "(1 2)"])}))`;
        const fork = this.one([test, `hd ${t} > m`, `hd tl ${t}`]);
        const arm = (): void => this.below(2) ? change() : inside();
        around(`${t} <- ${list}`, `${list} <- ${t}`, () => chart.diamond(fork, fork, arm));
      },
      () =>
        chart.loop(
          "!k",
          "!l",
          () => around(`(${t} . l) <- l`, `k <- (${t} . k)`, () => this.body(depth + 2)),
        ),
      () => {
        const last = this.one(["'2", "'3", "m"]);
        const turn = (): void => (inside(), chart.add(`${t} += '1`));
        const count = (): void => chart.loop(`${t} = '0`, `${t} = ${last}`, turn);
        around(`${t} ^= '0`, `${t} ^= ${last}`, count);
      },
      () => this.below(3) === 0 ? chart.loop(test, this.expression(), inside) : chart.add("skip"),
      () =>
        chart.divide(
          this.below(2) ? test : undefined,
          this.below(2) ? this.expression() : undefined,
        ),
    ])();
  }
}

/** The text of a well-formed program of up to `size` statements, some with others inside. */
export function randomText(size: number, below: Below): string {
  const statements = new Statements(below), { chart } = statements;
  statements.body(0, 1 + below(size));
  if (chart.edges.length > 1 && below(6) === 5) {
    chart.cross(statements.one(chart.edges), statements.one(chart.edges));
  }
  const outputs = [...INPUTS, "k", ...below(2) ? ["t", "u"] : []].filter(() => below(30) < 29);
  const temporaries = ["k", "t", "u"].filter((name) => !outputs.includes(name));
  const [ins, outs, others] = [INPUTS, outputs, temporaries].map((names) => names.join(" "));
  return `(${ins}) -> (${outs}) with (${others})\n${chart}\n`;
}
