/** Reads a program from its syntax tree. */
import {
  isPair,
  limitError,
  type Limits,
  type Pair,
  parseBindings,
  type Place,
  printValue,
  type Source,
  unlist,
  type Value,
  VolteError,
} from "../../kit/mod.ts";
import {
  assertion,
  binary,
  type BinaryOperator,
  block,
  check,
  type Constant,
  constant,
  type Expression,
  isName,
  type Link,
  link,
  LINKS,
  pair,
  type Pattern,
  PRECEDENCE,
  type Program,
  replacement,
  type Step,
  unary,
  update,
  variable,
} from "../syntax/mod.ts";

/** For each kind of node, a function that takes its fields. */
type Forms<T> = Readonly<Record<string, (...fields: Value[]) => T>>;

/** The levels of lists in a value. As in its text, the length of a list is no nesting. */
function depthOf(value: Value): number {
  let depth = 0;
  for (; isPair(value); value = value.tl) depth = Math.max(depth, 1 + depthOf(value.hd));
  return depth;
}

class Decoder {
  readonly #labels = new Map<Value, number>();

  /** `at` is the place of the innermost list that is being read. */
  constructor(
    readonly lists: ReadonlyMap<Pair, number>,
    readonly nesting: number,
    private at: Place,
  ) {}

  program(tree: Value): Program {
    const { at } = this, form = "(arl inputs outputs temporaries block…)";
    const [tag, ...fields] = this.#items(tree, form);
    if (tag !== "arl" || fields.length < 3) this.#expected(form, tree);
    const [inputs, outputs, temporaries] = fields.splice(0, 3)
      .map((names) => this.#items(names, "a list of names").map((name) => this.#name(name)));
    const parts = fields.map((value, i) => {
      const form = "a block: (label come-from steps jump)";
      const items = this.#items(value, form);
      if (items.length !== 4) this.#expected(form, value);
      const label = this.#name(items[0]);
      if (this.#labels.has(label)) this.#fail(`the label ${label} is used twice`);
      this.#labels.set(label, i);
      return { label, items, at: this.at };
    });
    const blocks = parts.map(({ label, items: [, from, steps, jump], at }) => {
      this.at = at;
      const own = this.#items(steps, "a list of steps").map((step) => this.#step(step));
      return block(label, this.#link(from, "from"), own, this.#link(jump, "jump"), at);
    });
    return { inputs, outputs, temporaries, blocks, at };
  }

  #link(value: Value, side: keyof typeof LINKS): Link | null {
    const [end, plain, conditional] = LINKS[side];
    const index = (label: Value): number =>
      this.#labels.get(label) ?? this.#fail(`there is no block ${this.#name(label)}`);
    return this.#node(value, side === "from" ? "a come-from" : "a jump", {
      [end]: () => null,
      [plain]: (to) => link(null, index(to), index(to), this.at),
      [conditional]: (e, yes, no) => link(this.#expression(e), index(yes), index(no), this.at),
    });
  }

  #step(value: Value): Step {
    return this.#node(value, "a step", {
      skip: (): Step => ({ kind: "skip", at: this.at, origin: undefined }),
      assert: (e) => assertion(this.#expression(e), this.at),
      update: (sign, x, e) => {
        const operator = this.#oneOf(["+=", "-=", "^="], sign)[0] as "+" | "-" | "^";
        return update(variable(this.#name(x), this.at), operator, this.#expression(e), this.at);
      },
      replace: (p, q) => replacement(this.#pattern(p), this.#pattern(q), this.at),
    });
  }

  #pattern(value: Value, depth = 0): Pattern {
    this.#nest(depth);
    return this.#node<Pattern>(value, "a pattern", {
      quote: (v) => this.#constant(v),
      place: (x) => variable(this.#name(x), this.at),
      pair: (p, q) => pair(this.#pattern(p, depth + 1), this.#pattern(q, depth + 1)),
    });
  }

  #expression(value: Value, depth = 0): Expression {
    this.#nest(depth);
    const inner = (e: Value): Expression => this.#expression(e, depth + 1);
    return this.#node(value, "an expression", {
      quote: (v) => this.#constant(v),
      var: (x) => variable(this.#name(x), this.at),
      unary: (sign, a) => unary(this.#oneOf(["hd", "tl", "!"], sign), inner(a)),
      binary: (sign, a, b) => {
        const operator = this.#oneOf(Object.keys(PRECEDENCE) as BinaryOperator[], sign);
        return binary(operator, inner(a), inner(b));
      },
    });
  }

  #constant(value: Value): Constant {
    this.#nest(depthOf(value));
    return constant(value);
  }

  #nest(depth: number): void {
    if (depth > this.nesting) {
      throw limitError("the nesting passes", "nesting", this.nesting, this.at);
    }
  }

  #node<T>(value: Value, what: string, forms: Forms<T>): T {
    const outer = this.at, [tag, ...fields] = this.#items(value, what);
    if (typeof tag !== "string" || !Object.hasOwn(forms, tag)) {
      this.#expected(`${what}, which starts with one of ${Object.keys(forms).join(", ")}`, value);
    }
    const form = forms[tag];
    if (fields.length !== form.length) this.#expected(`(${tag}${" …".repeat(form.length)})`, value);
    const node = form(...fields);
    this.at = outer;
    return node;
  }

  #items(value: Value, what: string): Value[] {
    const offset = isPair(value) ? this.lists.get(value) : undefined;
    if (offset !== undefined) this.at = { ...this.at, offset };
    const { items, tail } = unlist(value);
    return tail === null ? items : this.#expected(what, value);
  }

  #oneOf<T extends string>(signs: readonly T[], value: Value): T {
    return signs.find((sign) => sign === value) ??
      this.#expected(`one of ${signs.map((sign) => printValue(sign)).join(" ")}`, value);
  }

  #name(value: Value): string {
    return typeof value === "string" && isName(value) ? value : this.#expected("a name", value);
  }

  #expected(what: string, found: Value): never {
    this.#fail(`expected ${what}, but found ${printValue(found, { width: 40 })}`);
  }

  #fail(message: string): never {
    throw new VolteError({ message, at: this.at });
  }
}

/** Reads a well-formed program from a store that binds `Program` to its tree. */
export function parseTree(source: Source, limits: Limits): Program {
  const lists = new Map<Pair, number>();
  // A step's parts lie four lists deep and a leaf is one more. As in a program's text, an
  // expression and a constant inside it may each be nested to the limit.
  const deeper = { ...limits, nesting: 2 * limits.nesting + 5 };
  const { store, places } = parseBindings(source, deeper, lists);
  const at = places.get("Program");
  if (!at) throw new VolteError({ message: `${source.name} does not bind Program` });
  const program = new Decoder(lists, limits.nesting, at).program(store.get("Program")!);
  const faults = check(program);
  if (faults.length > 0) throw new VolteError(faults);
  return program;
}
