/** A case of a framed function, and the one that follows it. */
interface Case {
  readonly label: number;
  readonly lines: string[];
  next?: number | "return";
}

const RETURN = "pc=S[--sp];continue L;";

/**
 * The body of one JavaScript function. Its variables are the slots `v0`, `v1`, …, the temporaries
 * `t0`, `t1`, …, the fuel `f`, and the current site `c`. A framed function is a loop round a switch,
 * and only the statements that hold one of its own calls are cut into cases.
 */
export class Code {
  /** How many slots it uses. */
  slots = 0;
  /** Steps that have not yet been taken from the fuel. */
  pending = 0;
  /** How often the code that is being written may run. */
  runs = 1;
  /** How many statements have been written in place of a call. */
  inlined = 0;
  /** For each case that a call returns to: the call's site, and how many slots it saved. */
  readonly returns: Record<number, [site: number, saved: number]> = {};
  readonly #cases: Case[] = [];
  #lines: string[] = [];
  #labels: number;
  #temporaries = 0;
  #mostTemporaries = 0;

  /** The first `labels` are taken. */
  constructor(labels = 0) {
    this.#labels = labels;
  }

  /** Whether speed matters more here than the time that V8 takes to read long code. */
  get isHot(): boolean {
    return this.runs > 20;
  }

  line(text: string): void {
    this.#lines.push(text);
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
    const taken = `f=f-${this.pending}|0`;
    if (this.pending > 0) this.line(looking ? `if((${taken})<0)f=tick(f)|0;` : `${taken};`);
    this.pending = 0;
  }

  label(): number {
    return this.#labels++;
  }

  /** Starts a case. The one before goes on at `next`. */
  begin(label: number, next: Case["next"] = label): void {
    if (this.#cases.length > 0) this.#cases.at(-1)!.next = next;
    this.#cases.push({ label, lines: this.#lines = [] });
  }

  /** `cut` tells which arms hold cases. */
  branch(test: string, write: (yes: boolean) => void, cut: { yes: boolean; no: boolean }): void {
    const { pending } = this, first = !cut.yes || cut.no;
    const arm = (yes: boolean): void => {
      this.pending = pending;
      write(yes);
      this.flush();
    };
    const end = this.label();
    if (cut.yes && cut.no) {
      const other = this.label();
      this.line(`if(!${test})goto(${other});`);
      arm(true);
      this.begin(other, end);
      arm(false);
      return this.begin(end);
    }
    this.line(`if(${first ? "" : "!"}${test}){`);
    arm(first);
    this.line(cut.yes || cut.no ? `goto(${end});}` : "}else{");
    arm(!first);
    if (cut.yes || cut.no) this.begin(end);
    else this.line("}");
  }

  /**
   * `write` writes one turn, and leaves no steps pending. Limits are checked in an outer loop, which runs `renew` before each
   * slice of turns: that tells V8 the types, also where it optimizes a loop that is already running.
   */
  loop(write: (leaveIf: (test: string) => void) => void, cut: boolean, renew: string): void {
    const head = this.label(), end = this.label(), { runs } = this;
    this.flush();
    if (cut) this.begin(head);
    else this.line(`L${head}:for(;;){${renew}do{`);
    this.runs = Infinity;
    write((test) =>
      this.line(`if(${test}){f-=${this.pending};${cut ? `goto(${end})` : `break L${head}`};}`)
    );
    this.runs = runs;
    if (cut) this.begin(end, head);
    else this.line("}while(f>=0);f=tick(f)|0;}");
  }

  /** A case that leads to itself, by a call or by a return, is a loop that avoids the switch. */
  toString(): string {
    const cases = this.#cases;
    if (cases.length === 0) return this.#lines.join("\n");
    const returning = new Set<Case["next"]>(["return"]);
    for (const { label, lines, next } of cases.toReversed()) {
      if (lines.length === 0 && returning.has(next)) returning.add(label);
    }
    const jump = (label: number): string =>
      returning.has(label) ? RETURN : `pc=${label};continue L;`;
    const texts = cases.map(({ label, lines, next }, i) => {
      const body = lines.join("\n").replace(/goto\((\d+)\);/g, (_, to) => `{${jump(Number(to))}}`);
      if (next === label) return `for(;;){${body}}`;
      if (!returning.has(next)) {
        return next === cases[i + 1]?.label ? body : body + jump(next as number);
      }
      return this.returns[label]
        ? `do{${body}}while((pc=S[--sp])===${label});continue L;`
        : body + RETURN;
    });
    return `L:for(;;)switch(pc){\n${
      texts.map((text, i) => `case ${cases[i].label}:${text}`).join("\n")
    }}`;
  }
}
