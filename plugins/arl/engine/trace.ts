/** Tells a tracer the moments of a run. */
import type { Moment, Store, Tracer } from "../../kit/mod.ts";
import { type Link, type Program, uniqueLabels, variablesOf } from "../syntax/mod.ts";
import { Generator } from "./generator.ts";
import { type BlockLine, codeAt, COME_FROM, printLine } from "./line.ts";

/** The same generator, with a call after each step, and with `control` after each test and jump. */
export class TracingGenerator extends Generator {
  constructor(program: Program, readonly control: boolean) {
    super(program);
  }

  protected override step(block: number, index: number): void {
    super.step(block, index);
    this.js.line(this.js.shared(`m.tracing.step(${block},${index})`));
  }

  protected override cross(from: number, to: number): void {
    const { steps, jump } = this.program.blocks[from], { test, yes, no } = jump!;
    if (!test || yes !== no) this.#report({ block: from, index: steps.length }, `${to === yes}`);
  }

  protected override join(block: number, from: Link, arm: boolean): void {
    super.join(block, from, arm);
    this.#report(this.here, `${arm}`);
  }

  protected override idleTest(_block: number, _index: number, link: Link): void {
    this.#report(this.here, this.writer.truth(link.test!));
  }

  #report({ block, index }: BlockLine, truth: string): void {
    if (this.control) this.js.line(this.js.shared(`m.tracing.link(${block},${index},${truth})`));
  }
}

/** One traced run. The code of a `TracingGenerator` calls `step` and `link`. */
export class TracedRun {
  /** The steps that were really run. */
  #steps = 0;
  readonly #labels: string[];

  constructor(
    readonly program: Program,
    readonly tracer: Tracer,
    readonly store: () => Store,
    readonly skipped: () => number,
  ) {
    this.#labels = uniqueLabels(program);
  }

  start(block: number): void {
    const { label, at } = this.program.blocks[block];
    this.tracer({ steps: 0, label, action: "", at, store: this.store() });
  }

  step(block: number, index: number): void {
    this.#steps++;
    this.#tell({ block, index });
  }

  link(block: number, index: number, truth: boolean): void {
    const { from, jump } = this.program.blocks[block];
    const [word, { test, yes, no }] = index === COME_FROM ? ["from", from!] : ["to", jump!];
    const result = `${truth}, ${word} ${this.#labels[truth ? yes : no]}`;
    this.#tell({ block, index }, test ? { result } : {});
  }

  /** The run has ended at the exit, or has failed. */
  end(line: BlockLine, steps: number, failed: boolean): void {
    this.#steps = steps - this.skipped();
    if (this.tracer.control) this.#tell(line, { failed });
  }

  #tell(line: BlockLine, more?: Partial<Moment>): void {
    const steps = this.#steps + this.skipped();
    if (steps < (this.tracer.from ?? 0)) return;
    const { program } = this,
      { label, at } = program.blocks[line.block],
      code = codeAt(program, line);
    this.tracer({
      steps,
      label,
      action: printLine(program, line, this.#labels),
      at: code?.at ?? at,
      store: this.store(),
      tested: code && "test" in code && code.test ? variablesOf(code.test) : undefined,
      ...more,
    });
  }
}
