/** Union-find on the numbers below a size. */
export class DisjointSets {
  readonly #parents: Int32Array;

  constructor(size: number) {
    this.#parents = new Int32Array(size).map((_, i) => i);
  }

  /** The member that stands for a set. */
  find(member: number): number {
    const parents = this.#parents;
    while (parents[member] !== member) member = parents[member] = parents[parents[member]];
    return member;
  }

  /** Whether the two sets were apart. The member that stood for the second now stands for both. */
  unite(first: number, second: number): boolean {
    const [a, b] = [this.find(first), this.find(second)];
    this.#parents[a] = b;
    return a !== b;
  }
}
