import type { Place } from "../../kit/mod.ts";
import { declared, entryOf, type Link, type Program } from "../syntax/mod.ts";
import { Assembler, type Chunk } from "./assembler.ts";
import type { Code, StopSite } from "./execute.ts";
import { type BlockLine, COME_FROM } from "./line.ts";
import { type Cons, StepWriter } from "./step_writer.ts";

/**
 * Generates JavaScript from ARL. Variables become locals, a block with one predecessor is inlined,
 * and joins are points. As it stands the code runs the program; the specializer overrides the
 * protected methods to get a generating extension.
 */
export class Generator implements Code {
  readonly js: Assembler = new Assembler();
  readonly stops: StopSite[] = [];
  readonly names: readonly string[];
  readonly slotOf: ReadonlyMap<string, number>;
  readonly start: number;
  /** The block that each point lies in. */
  readonly blockOf: number[] = [];
  protected readonly writer: StepWriter;
  readonly #joins: number[] = [];
  /** The line whose code is being written. */
  protected here: BlockLine & { readonly at?: Place } = { block: 0, index: 0 };
  #steps = 0;
  #jumps = 0;

  /** `names` are the variables that get slots. */
  constructor(
    readonly program: Program,
    names: readonly string[] = declared(program),
    cons?: Cons,
  ) {
    this.names = names;
    this.slotOf = new Map(names.map((name, i) => [name, i]));
    this.writer = new StepWriter(
      this.js,
      (name) => this.js.slot(this.slotOf.get(name)!),
      (reason) => this.stop(reason),
      cons,
    );
    const entry = entryOf(program);
    this.start = this.point(entry, () => this.#body(entry, 0));
  }

  chunk(point: number): Chunk {
    return this.js.chunk(point);
  }

  get blocks(): Program["blocks"] {
    return this.program.blocks;
  }

  /** The block whose body starts at this point, if it is a join. */
  joinAt(point: number): number | undefined {
    const block = this.blockOf[point];
    return this.#joins[block] === point ? block : undefined;
  }

  protected step(block: number, index: number): void {
    this.writer.step(this.program.blocks[block].steps[index]);
  }

  /** Writes an `if` with two distinct targets, and both ways on from it. */
  protected branch(block: number, jump: Link): void {
    this.fork(
      this.writer.truth(jump.test!),
      () => this.edge(block, jump.yes),
      () => this.edge(block, jump.no),
    );
  }

  /** Writes the check of a `fi` with two distinct sources, for control that came by `arm`. */
  protected join(block: number, from: Link, arm: boolean): void {
    const wrong = this.stop(this.wrongArm(block, from, arm));
    this.js.line(`if(${arm ? "!" : ""}${this.writer.truth(from.test!)})${wrong}`);
  }

  protected wrongArm(block: number, { yes, no }: Link, arm: boolean): string {
    const [here, came, other] = [block, arm ? yes : no, arm ? no : yes].map((b) =>
      this.program.blocks[b].label
    );
    return `control came to ${here} from ${came}, but the test there names ${other}`;
  }

  /** Writes a test that decides nothing, but may fail. It stands before the step `index`. */
  protected idleTest(_block: number, _index: number, link: Link): void {
    this.writer.truth(link.test!);
  }

  /** Writes what happens between a jump and the come-from that answers it. */
  protected cross(_from: number, _to: number): void {}

  protected exit(_block: number): void {
    this.js.line(this.stop());
  }

  /** Writes two continuations, neither of which returns. */
  protected fork(condition: string, yes: () => void, no: () => void): void {
    const [steps, jumps] = [this.#steps, this.#jumps];
    this.js.line(`if(${condition}){`);
    yes();
    this.js.line("}");
    [this.#steps, this.#jumps] = [steps, jumps];
    no();
  }

  /** Writes all that follows the jump from one block to another. */
  protected edge(from: number, to: number): void {
    const link = this.program.blocks[to].from!;
    this.#focus(to, COME_FROM, link.at);
    this.cross(from, to);
    if (link.yes === link.no) {
      if (link.test) this.idleTest(to, 0, link);
      return this.#body(to, 0);
    }
    this.join(to, link, link.yes === from);
    this.goto(this.#joins[to] ??= this.point(to, () => this.#body(to, 0)));
  }

  protected point(block: number, body: () => void): number {
    const point = this.js.point(() => {
      this.#steps = this.#jumps = 0;
      body();
    });
    this.blockOf[point] = block;
    return point;
  }

  protected goto(point: number): void {
    const counts = `${this.#steps ? `fuel-=${this.#steps};` : ""}${
      this.#jumps ? `jumps+=${this.#jumps};` : ""
    }`;
    this.js.line(counts + this.js.goto(point));
  }

  protected stop(reason?: string): string {
    const { block, index, at } = this.here;
    return this.js.stop(
      this.stops.push({ reason, block, index, at, steps: this.#steps, jumps: this.#jumps }) - 1,
    );
  }

  #focus(block: number, index: number, at?: Place): void {
    this.js.release();
    this.here = { block, index, at: at ?? this.program.blocks[block].at };
  }

  #body(block: number, first: number): void {
    const { steps, jump } = this.program.blocks[block];
    for (let i = first;; i++) {
      if (this.js.full) return this.goto(this.point(block, () => this.#body(block, i)));
      // An empty line counts towards the chunk's size, which bounds the depth of this recursion.
      this.js.line("");
      if (i === steps.length) break;
      this.#steps++;
      this.#focus(block, i, steps[i].at);
      this.step(block, i);
    }
    this.#focus(block, steps.length, jump?.at);
    if (!jump) return this.exit(block);
    this.#jumps++;
    if (jump.yes !== jump.no) return this.branch(block, jump);
    if (jump.test) this.idleTest(block, steps.length, jump);
    this.edge(block, jump.yes);
  }
}
