/** A binary heap of numbers, which gives out the least first. */
export class MinHeap {
  readonly #items: number[] = [];

  push(item: number): void {
    const items = this.#items;
    let i = items.length;
    for (; i > 0 && items[(i - 1) >> 1] > item; i = (i - 1) >> 1) items[i] = items[(i - 1) >> 1];
    items[i] = item;
  }

  pop(): number | undefined {
    const items = this.#items, least = items[0], last = items.pop()!;
    let i = 0;
    for (let child = 1; child < items.length; i = child, child = 2 * i + 1) {
      if (child + 1 < items.length && items[child + 1] < items[child]) child++;
      if (items[child] > last) break;
      items[i] = items[child];
    }
    if (i < items.length) items[i] = last;
    return least;
  }
}
