/** Shrinks a large residual, which says the same few things many thousand times. */
import {
  assertion,
  binary,
  type Block,
  block,
  type Expression,
  type Link,
  link,
  type Pattern,
  replacement,
  type Step,
  unary,
  update,
} from "./tree.ts";

/** A tree of keys, with what was made for the keys that lead here. */
class Shelf {
  made?: unknown;
  #below?: Map<unknown, Shelf>;

  at(key: unknown): Shelf {
    let shelf = (this.#below ??= new Map()).get(key);
    if (!shelf) this.#below.set(key, shelf = new Shelf());
    return shelf;
  }

  keep<T>(value: T): T {
    return (this.made ??= value) as T;
  }
}

/** A function that copies blocks under new labels. The copies have no origins, and share equal parts. */
export function compactor(): (original: Block, label: string) => Block {
  const expressions = new Shelf(), steps = new Shelf(), sequences = new Shelf();
  const share = (e: Expression): Expression => {
    if (e.kind === "variable") return e;
    if (e.kind === "constant") return expressions.at(e.kind).at(e.value).keep(e);
    const shelf = expressions.at(e.operator), left = share(e.kind === "unary" ? e.operand : e.left);
    if (e.kind === "unary") return shelf.at(left).keep(unary(e.operator, left));
    const right = share(e.right);
    return shelf.at(left).at(right).keep(binary(e.operator, left, right));
  };
  const shareStep = (step: Step): Step => {
    const shelf = steps.at(step.at).at(step.kind);
    if (step.kind === "skip") return step;
    if (step.kind === "assert") {
      const test = share(step.test);
      return shelf.at(test).keep(assertion(test, step.at));
    }
    if (step.kind === "update") {
      const { target, operator } = step, value = share(step.value);
      return shelf.at(target).at(operator).at(value).keep(update(target, operator, value, step.at));
    }
    const left = share(step.left) as Pattern, right = share(step.right) as Pattern;
    return shelf.at(left).at(right).keep(replacement(left, right, step.at));
  };
  const bare = (own: Link | null): Link | null =>
    own?.test ? link(share(own.test), own.yes, own.no, own.at) : own;
  return ({ from, steps, jump, at }, label) => {
    const shared = steps.map(shareStep);
    const sequence = shared.reduce((shelf, step) => shelf.at(step), sequences).keep(shared);
    return block(label, bare(from), sequence, bare(jump), at);
  };
}
