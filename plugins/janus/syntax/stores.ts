/**
 * Stores in Jana's notation. As a `Value`, an integer is itself, a stack is the list of its items
 * from the top down, and an array is the list of the atom `array` and its cells.
 */
import {
  type Bindings,
  isPair,
  type Limits,
  list,
  type Notation,
  type Place,
  type Source,
  type Store,
  unlist,
  type Value,
  VolteError,
} from "../../kit/mod.ts";
import { type Data, printVariable, sizesOf } from "./data.ts";
import { Tokens } from "./tokens.ts";

const ARRAY = "array";

/** Plain data as a value of a store. */
export function toValue(data: Data, isStack = false): Value {
  if (typeof data !== "object") return data;
  const items = list(
    typeof data[0] === "object" ? data.map((row) => toValue(row)) : data as Value[],
  );
  return isStack ? items : { hd: ARRAY, tl: items };
}

/** Whether a value stands for a stack. */
export function isStack(value: Value): boolean {
  return value === null || (isPair(value) && value.hd !== ARRAY);
}

/** The value of the variable `name` as plain data. Throws if it is no value of Janus. */
export function toData(value: Value, name: string): Data {
  if (typeof value === "number" || typeof value === "bigint") return value;
  const { items, tail } = unlist(isPair(value) && value.hd === ARRAY ? value.tl : value);
  if (tail === null && !items.some(isStack)) return items.map((item) => toData(item, name));
  throw new VolteError({ message: `${name} holds no integer, array or stack`, variable: name });
}

/** A line for each variable, sorted by name. */
export function printStore(store: Store, { width }: Notation = {}): string {
  return [...store.keys()].sort().map((name) => {
    const value = store.get(name)!;
    return `${printVariable(name, toData(value, name), isStack(value), width)}\n`;
  }).join("");
}

class StoreParser extends Tokens {
  #count = 0;

  bindings(): Bindings {
    const store = new Map<string, Value>(), places = new Map<string, Place>();
    while (!this.done) {
      const at = this.place(), name = this.peekWord() || this.expected("a variable's name");
      if (store.has(name)) this.fail(`${name} is given twice`);
      this.advance(name.length);
      const sizes: (number | undefined)[] = [];
      while (this.accept("[")) {
        sizes.push(this.peek(/]/y) ? undefined : Number(this.#integer()));
        this.expect("]");
      }
      this.expect("=");
      const stack = sizes.length === 0 ? this.#stack() : undefined, data = stack ?? this.#data(0);
      const found = sizesOf(data), written = found.map((size) => `[${size}]`).join("");
      const fits = sizes.length === found.length &&
        sizes.every((n, i) => (n ?? found[i]) === found[i]);
      if (sizes.length > 0 && !fits) {
        const hint = "The brackets give an array's size, and the braces all its cells.";
        this.fail(`this value is one for ${name}${written}`, hint, at.offset);
      }
      store.set(name, toValue(data, stack !== undefined));
      places.set(name, at);
      this.accept(",");
    }
    return { store, places };
  }

  #integer(): Data {
    if (++this.#count % 65536 === 0) this.watch.check(this.place());
    const hint = "Write, for example, n = 5, a[2] = {1, 2}, s = <2, 1] or s = nil.";
    return this.integer() ?? this.expected("a value", hint);
  }

  #items(item: () => Data, close: string): Data[] {
    const items: Data[] = [];
    do items.push(item()); while (this.accept(","));
    if (!this.accept(close)) this.expected(`"," or "${close}"`);
    return items;
  }

  #stack(): Data | undefined {
    if (this.peekWord() === "nil" && this.accept("nil")) return [];
    if (!this.accept("<")) return undefined;
    return this.accept("]") ? [] : this.#items(() => this.#integer(), "]");
  }

  #data(depth: number): Data {
    if (!this.accept("{")) return this.#integer();
    this.nest(depth + 1);
    return this.#items(() => this.#data(depth + 1), "}");
  }
}

/** Reads what `printStore` and Jana print. The size of an array may be left out. */
export function parseStore(source: Source, limits: Limits): Bindings {
  return new StoreParser(source, limits).bindings();
}
