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

/** Keeps one object for each series of keys. */
class Trie {
  made?: unknown;
  #below?: Map<unknown, Trie>;

  at(key: unknown): Trie {
    let node = (this.#below ??= new Map()).get(key);
    if (!node) this.#below.set(key, node = new Trie());
    return node;
  }

  keep<T>(value: T): T {
    return (this.made ??= value) as T;
  }
}

/** A function that copies blocks under new labels. The copies have no origins, and share equal parts. */
export function compactor(): (original: Block, label: string) => Block {
  const expressions = new Trie(), steps = new Trie(), sequences = new Trie();
  const share = (e: Expression): Expression => {
    if (e.kind === "variable") return e;
    if (e.kind === "constant") return expressions.at(e.kind).at(e.value).keep(e);
    const node = expressions.at(e.operator), left = share(e.kind === "unary" ? e.operand : e.left);
    if (e.kind === "unary") return node.at(left).keep(unary(e.operator, left));
    const right = share(e.right);
    return node.at(left).at(right).keep(binary(e.operator, left, right));
  };
  const shareStep = (step: Step): Step => {
    const node = steps.at(step.at).at(step.kind);
    if (step.kind === "skip") return step;
    if (step.kind === "assert") {
      const test = share(step.test);
      return node.at(test).keep(assertion(test, step.at));
    }
    if (step.kind === "update") {
      const { target, operator } = step, value = share(step.value);
      return node.at(target).at(operator).at(value).keep(update(target, operator, value, step.at));
    }
    const left = share(step.left) as Pattern, right = share(step.right) as Pattern;
    return node.at(left).at(right).keep(replacement(left, right, step.at));
  };
  const bare = (own: Link | null): Link | null =>
    own?.test ? link(share(own.test), own.yes, own.no, own.at) : own;
  return ({ from, steps, jump, at }, label) => {
    const shared = steps.map(shareStep);
    const sequence = shared.reduce((node, step) => node.at(step), sequences).keep(shared);
    return block(label, bare(from), sequence, bare(jump), at);
  };
}
