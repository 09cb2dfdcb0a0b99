/**
 * Builds JavaScript functions from numbered points of control. Each point is a `case` of a loop.
 * V8 does not optimize very large functions, so points are packed into chunks, and a chunk is
 * generated only when control first gets there. Users' text never enters the code: variables are
 * numbered, and constants come from a table.
 */
import type { Value } from "../../kit/mod.ts";
import { RUNTIME } from "../syntax/mod.ts";

/** What a chunk reads and writes besides its locals. */
export interface Registers {
  /** The variables, by slot. */
  readonly slots: unknown[];
  /** Steps left in this slice; a chunk returns once they are used up. */
  fuel: number;
  /** Jumps taken in this slice. */
  jumps: number;
}

/** Runs from a point. Returns the next point, or `~n` for the stop that was numbered n. */
export type Chunk = (machine: Registers, point: number) => number;

/** Lines in a chunk, roughly. */
const CHUNK_SIZE = 700;
const SAVE = "/*save*/", LOAD = "/*load*/";

export class Assembler {
  readonly constants: unknown[] = [];
  readonly #constantIndex = new Map<unknown, number>();
  readonly #bodies: (() => void)[] = [];
  /** For each point that has been generated, the index of its chunk. */
  readonly owners: number[] = [];
  readonly #chunks: Chunk[] = [];
  #chunkCount = 0;
  // The chunk under construction:
  #lines: string[] = [];
  #queue: number[] = [];
  readonly #slots = new Set<number>();
  readonly #used = new Set<number>();
  #temporaries = 0;
  #mostTemporaries = 0;

  get full(): boolean {
    return this.#lines.length >= CHUNK_SIZE;
  }

  line(code: string): void {
    this.#lines.push(code);
  }

  /** The local for a slot. */
  slot(index: number): string {
    this.#slots.add(index);
    return `v${index}`;
  }

  /** Code for a value or for any object that generated code needs. */
  constant(value: Value | object | undefined): string {
    if (value === null || value === undefined || typeof value === "number") return `${value}`;
    let index = this.#constantIndex.get(value);
    if (index === undefined) this.#constantIndex.set(value, index = this.constants.push(value) - 1);
    this.#used.add(index);
    return `k${index}`;
  }

  /** A local that lasts until the next `release`. */
  temporary(): string {
    this.#mostTemporaries = Math.max(this.#mostTemporaries, ++this.#temporaries);
    return `t${this.#temporaries}`;
  }

  /** Frees the temporaries after this one, or all. */
  release(last = "t0"): void {
    this.#temporaries = Number(last.slice(1));
  }

  /** Code that lets `call` see and change the machine's slots. */
  shared(call: string): string {
    return `${SAVE}${call};${LOAD}`;
  }

  /** Numbers a point. `body` writes its code later, and must leave by `goto` or `stop`. */
  point(body: () => void): number {
    return this.#bodies.push(body) - 1;
  }

  /** Asks that a point be put into this chunk if there is room. */
  want(point: number): number {
    this.#queue.push(point);
    return point;
  }

  goto(point: number): string {
    return `{pc=${this.want(point)};continue}`;
  }

  stop(number: number): string {
    return `{pc=${~number};break run}`;
  }

  /** The body of a function of `K`, the constants, that returns the new chunk for `start`. */
  source(start: number): string {
    this.#lines = [];
    this.#queue = [start];
    this.#slots.clear();
    this.#used.clear();
    this.#mostTemporaries = 0;
    for (const point of this.#queue) {
      if (this.full) break;
      if (this.owners[point] !== undefined) continue;
      this.owners[point] = this.#chunkCount;
      this.line(`case ${point}:`);
      this.#bodies[point]();
    }
    this.#chunkCount++;
    const slots = [...this.#slots];
    const load = slots.map((i) => `v${i}=V[${i}];`).join("");
    const save = slots.map((i) => `V[${i}]=v${i};`).join("");
    const locals = [
      ...slots.map((i) => `v${i}`),
      ...Array.from({ length: this.#mostTemporaries }, (_, i) => `t${i + 1}`),
    ];
    return [
      [...this.#used].map((i) => `const k${i}=K[${i}];`).join(""),
      // In parentheses, V8 compiles a function at once, without scanning it first.
      "return (function(m,pc){",
      `const V=m.slots;let ${["fuel=m.fuel", "jumps=0", ...locals]};${load}`,
      "run:do switch(pc){",
      this.#lines.join("\n").replaceAll(SAVE, save).replaceAll(LOAD, load),
      "default:break run}while(fuel>0);",
      `${save}m.fuel=fuel;m.jumps+=jumps;return pc})`,
    ].join("\n");
  }

  /** All the code, as the text of an array of functions that each make a chunk from the constants. */
  everything(): string {
    const chunks: string[] = [];
    for (let point = 0; point < this.#bodies.length; point++) {
      if (this.owners[point] === undefined) chunks.push(`(K)=>{${this.source(point)}}`);
    }
    return `[\n${chunks.join(",\n")}]`;
  }

  /** The chunk that holds a point. */
  chunk(point: number): Chunk {
    if (this.owners[point] === undefined) {
      const build = new Function("K", ...Object.keys(RUNTIME), this.source(point));
      this.#chunks[this.owners[point]] = build(this.constants, ...Object.values(RUNTIME));
    }
    return this.#chunks[this.owners[point]];
  }
}
