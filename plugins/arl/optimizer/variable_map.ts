/** A map from variables that is copied in constant time, and compared in the time of its changes. */

/** A node of a trie. Its items are `WIDTH` values, and then as many pages below it. */
interface Page {
  /** A map that has this stamp shares the page with no other, and may change it in place. */
  readonly stamp: number;
  readonly items: unknown[];
}

const BITS = 4, WIDTH = 1 << BITS, EMPTY: Page = { stamp: 0, items: [] };
let stamps = 0;

/** A number that is too large for a page goes on in this page below it. */
const slot = (n: number): number => WIDTH + (n & WIDTH - 1);
/** And it goes on as this number. */
const rest = (n: number): number => (n >> BITS) - 1;

export class VariableMap<T> {
  #stamp = ++stamps;

  /** Only the variables that `numbers` has can be given a value. */
  constructor(readonly numbers: ReadonlyMap<string, number>, private root = EMPTY) {}

  copy(): VariableMap<T> {
    this.#stamp = ++stamps;
    return new VariableMap(this.numbers, this.root);
  }

  get(name: string): T | undefined {
    let n = this.numbers.get(name), page = this.root;
    if (n === undefined) return undefined;
    for (; n >= WIDTH; n = rest(n)) page = page.items[slot(n)] as Page ?? EMPTY;
    return page.items[n] as T | undefined;
  }

  /** Returns the value that it replaces. */
  set(name: string, value: T | undefined): T | undefined {
    let n = this.numbers.get(name);
    if (n === undefined) return undefined;
    let { items } = this.root = this.#own(this.root);
    for (; n >= WIDTH; n = rest(n)) {
      ({ items } = items[slot(n)] = this.#own(items[slot(n)] as Page));
    }
    const old = items[n] as T | undefined;
    items[n] = value;
    return old;
  }

  /** Visits the two values of each variable on which the maps differ. */
  eachDifference(other: VariableMap<T>, visit: (own?: T, others?: T) => void): void {
    compare(this.root, other.root, visit);
  }

  #own(page = EMPTY): Page {
    return page.stamp === this.#stamp ? page : { stamp: this.#stamp, items: page.items.slice() };
  }
}

function compare<T>(
  { items: a } = EMPTY,
  { items: b } = EMPTY,
  visit: (a?: T, b?: T) => void,
): void {
  for (let i = 0; i < Math.max(a.length, b.length); i++) {
    if (a[i] === b[i]) continue;
    if (i < WIDTH) visit(a[i] as T, b[i] as T);
    else compare(a[i] as Page, b[i] as Page, visit);
  }
}
