/** A map from variables that is copied in constant time, and compared in the time of its changes. */

/** A node of a trie: `WIDTH` values, and then as many pages below it. */
type Page = unknown[];

const BITS = 4, WIDTH = 1 << BITS;

/** A number that is too large for a page goes on in this page below it. */
const slot = (n: number): number => WIDTH + (n & WIDTH - 1);
/** And it goes on as this number. */
const rest = (n: number): number => (n >> BITS) - 1;

export class VariableMap<T> {
  /** Whether a copy has the same root. Pages below the root always count as shared. */
  #shared = true;

  /** Only the variables that `numbers` has can be given a value. */
  constructor(readonly numbers: ReadonlyMap<string, number>, private root: Page = []) {}

  copy(): VariableMap<T> {
    this.#shared = true;
    return new VariableMap(this.numbers, this.root);
  }

  get(name: string): T | undefined {
    let n = this.numbers.get(name), page: Page | undefined = this.root;
    if (n === undefined) return undefined;
    for (; page && n >= WIDTH; n = rest(n)) page = page[slot(n)] as Page | undefined;
    return page?.[n] as T | undefined;
  }

  /** Returns the value that it replaces. */
  set(name: string, value: T | undefined): T | undefined {
    let n = this.numbers.get(name);
    if (n === undefined) return undefined;
    if (this.#shared) this.root = this.root.slice(), this.#shared = false;
    let page = this.root;
    for (; n >= WIDTH; n = rest(n)) page = page[slot(n)] = (page[slot(n)] as Page)?.slice() ?? [];
    const old = page[n] as T | undefined;
    page[n] = value;
    return old;
  }

  /** Visits the two values of each variable on which the maps differ. */
  eachDifference(other: VariableMap<T>, visit: (own?: T, others?: T) => void): void {
    const compare = (a: Page = [], b: Page = []): void => {
      for (let i = 0; a !== b && i < Math.max(a.length, b.length); i++) {
        if (i >= WIDTH) compare(a[i] as Page, b[i] as Page);
        else if (a[i] !== b[i]) visit(a[i] as T, b[i] as T);
      }
    };
    compare(this.root, other.root);
  }
}
