/** A map that forgets its oldest entry when it is full. */
export class Recent<V> extends Map<string, V> {
  constructor(readonly most: number) {
    super();
  }

  override set(key: string, value: V): this {
    if (!this.delete(key) && this.size >= this.most) this.delete(this.keys().next().value!);
    return super.set(key, value);
  }
}
