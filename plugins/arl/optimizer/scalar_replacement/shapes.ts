/** What is known of a value's form, and whether the program needs the value in a variable. */
import { equal, isPair, type Value } from "../../../kit/mod.ts";

/** A constant that is a pair may be long, so it is written out at no more uses than this. */
const MOST_COPIES = 4;

/** One value on its way through the variables: a constant, a pair of shapes, or unknown. */
export class Shape {
  /** Whether it has to be in a variable. Otherwise it is never built: only its parts exist. */
  stored = false;
  /** Whether a pattern takes it apart. */
  opened = false;
  /** Whether something needs it in one piece, and how many expressions do. */
  whole = false;
  copies = 0;
  /** The values that it meets at joins. They are stored if it is. */
  peers?: Shape[];

  /** `name` is the variable that it was first seen in. A constant's halves are made on demand. */
  constructor(
    readonly value: Value | undefined,
    public halves: readonly [Shape, Shape] | undefined,
    public name?: string,
  ) {}

  get isPair(): boolean {
    return this.halves !== undefined || isPair(this.value);
  }

  open(): readonly [Shape, Shape] | undefined {
    const { value, name } = this;
    if (!isPair(value)) return this.halves;
    return this.halves ??= [
      new Shape(value.hd, undefined, name),
      new Shape(value.tl, undefined, name),
    ];
  }
}

/** Finds the values that escape: those that some step, test or join needs in a variable. */
export class EscapeAnalysis {
  readonly #stored: Shape[] = [];
  readonly #whole: Shape[] = [];

  unknown(name?: string): Shape {
    const shape = new Shape(undefined, undefined, name);
    shape.stored = true;
    return shape;
  }

  store(shape: Shape): void {
    if (!shape.stored) this.#stored.push(shape);
  }

  needWhole(shape: Shape): void {
    if (!shape.whole && shape.isPair) this.#whole.push(shape);
    shape.whole = true;
  }

  /** Two values reach one variable at a join. Only the form that they share can stay unbuilt. */
  meet(first: Shape, second: Shape): number {
    let work = 0;
    for (const open = [first, second]; open.length > 0; work++) {
      const b = open.pop()!, a = open.pop()!;
      if (a === b) continue;
      if (a.value !== undefined && b.value !== undefined && equal(a.value, b.value)) {
        this.needWhole(a);
        this.needWhole(b);
      } else if (a.isPair && b.isPair && (a.value === undefined || b.value === undefined)) {
        const [these, those] = [a.open()!, b.open()!];
        open.push(these[0], those[0], these[1], those[1]);
      } else {
        this.store(a);
        this.store(b);
        continue;
      }
      (a.peers ??= []).push(b);
      (b.peers ??= []).push(a);
    }
    return work;
  }

  /** Marks every value that has to be stored, once all demands are in. */
  settle(): void {
    for (const shape of this.#whole) {
      if (shape.halves || shape.copies > MOST_COPIES) this.store(shape);
    }
    for (let shape; (shape = this.#stored.pop());) {
      if (shape.stored) continue;
      shape.stored = true;
      for (const peer of shape.peers ?? []) this.store(peer);
      // A constant goes into a stored pair as it is, but comes out of it in a variable.
      for (const half of shape.halves ?? []) if (half.halves || shape.opened) this.store(half);
    }
  }
}
