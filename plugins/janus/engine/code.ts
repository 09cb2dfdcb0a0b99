/**
 * The body of one JavaScript function. Its variables are the slots `v0`, `v1`, …, the temporaries
 * `t0`, `t1`, …, the fuel `f`, and the current site `c`. A framed function is a loop round a switch,
 * and only the statements that hold one of its own calls are cut into cases.
 */
export class Code {
  readonly lines: string[] = [];
  /** How many slots it uses. */
  slots = 0;
  /** Steps that have not yet been taken from the fuel. */
  pending = 0;
  /** For each case that a call returns to: the call's site, and how many slots it saved. */
  readonly returns: Record<number, [site: number, saved: number]> = {};
  #temporaries = 0;
  #mostTemporaries = 0;

  /** The first `cases` are taken. */
  constructor(private cases = 0) {}

  line(text: string): void {
    this.lines.push(text);
  }

  slot(index: number): string {
    this.slots = Math.max(this.slots, index + 1);
    return `v${index}`;
  }

  /** A variable or a number that holds the value of `code`, until `release`. */
  atom(code: string): string {
    return /^(\w+|\(-\w+\))$/.test(code) ? code : this.copy(code);
  }

  copy(code: string): string {
    const name = `t${this.#temporaries++}`;
    this.#mostTemporaries = Math.max(this.#mostTemporaries, this.#temporaries);
    this.line(`${name}=${code};`);
    return name;
  }

  /** Frees the temporaries that `write` takes. */
  releasing(write: () => void): void {
    const before = this.#temporaries;
    write();
    this.#temporaries = before;
  }

  /** Frees all temporaries. */
  release(): void {
    this.#temporaries = 0;
  }

  get temporaries(): string[] {
    return ["t", ...Array.from({ length: this.#mostTemporaries }, (_, i) => `t${i}`)];
  }

  /** Takes the pending steps from the fuel. Every loop and every call also looks at what is left. */
  flush(looking = false): void {
    const taken = `f-=${this.pending}`;
    if (this.pending > 0) this.line(looking ? `if((${taken})<0)f=tick(f);` : `${taken};`);
    this.pending = 0;
  }

  label(): number {
    return this.cases++;
  }

  jump(label: number): string {
    return `pc=${label};continue L;`;
  }

  /** `cut` tells which arms hold cases. */
  branch(test: string, write: (yes: boolean) => void, cut: { yes: boolean; no: boolean }): void {
    const { pending } = this,
      arm = (yes: boolean): void => {
        this.pending = pending;
        write(yes);
        this.flush();
      };
    if (!cut.yes && !cut.no) {
      this.line(`if(${test}){`);
      arm(true);
      this.line("}else{");
      arm(false);
      return this.line("}");
    }
    const end = this.label(), other = this.label(), first = !cut.yes;
    this.line(first ? `if(${test}){` : `if(!(${test})){`);
    if (cut.yes && cut.no) {
      this.line(`${this.jump(other)}}`);
      arm(true);
      this.line(`${this.jump(end)}case ${other}:`);
      arm(false);
    } else {
      arm(first);
      this.line(`${this.jump(end)}}`);
      arm(!first);
    }
    this.line(`case ${end}:`);
  }

  /** `write` writes one turn, which ends with no steps pending. */
  loop(write: (leaveIf: (test: string) => void) => void, cut: boolean): void {
    this.flush();
    const [head, end] = cut ? [this.label(), this.label()] : [];
    this.line(cut ? `case ${head}:` : "for(;;){");
    write((test) =>
      this.line(`if(${test}){f-=${this.pending};${cut ? this.jump(end!) : "break"}}`)
    );
    this.line(cut ? `${this.jump(head!)}case ${end}:` : "}");
  }
}
