/** A map from variables that is copied in constant time, and compared in the time of its changes. */

/** A node of a trie: `WIDTH` values, and then as many nodes below it. It is never changed. */
type Page = readonly unknown[];

const WIDTH = 8;

/** Where a number that is too large for a page goes on: in which page below, and as what number. */
const slot = (n: number): number => WIDTH + n % WIDTH,
  rest = (n: number): number => Math.floor(n / WIDTH) - 1;

function withValue(page: Page = [], n: number, value: unknown): Page {
  const copy = page.slice();
  if (n < WIDTH) copy[n] = value;
  else copy[slot(n)] = withValue(page[slot(n)] as Page, rest(n), value);
  return copy;
}

export class VariableMap<T> {
  /** Only the variables that `numbers` has can be given a value. */
  constructor(readonly numbers: ReadonlyMap<string, number>, private root: Page = []) {}

  copy(): VariableMap<T> {
    return new VariableMap(this.numbers, this.root);
  }

  get(name: string): T | undefined {
    let n = this.numbers.get(name), page: Page | undefined = this.root;
    if (n === undefined) return undefined;
    for (; page && n >= WIDTH; n = rest(n)) page = page[slot(n)] as Page | undefined;
    return page?.[n] as T | undefined;
  }

  set(name: string, value: T | undefined): void {
    if (this.numbers.has(name) && this.get(name) !== value) {
      this.root = withValue(this.root, this.numbers.get(name)!, value);
    }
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
