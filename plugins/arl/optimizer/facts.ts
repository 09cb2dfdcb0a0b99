import { type Expression, Matcher, mentions } from "../mod.ts";
import { ANY, type Domain, intersect, unite, within } from "./domain.ts";

/** Facts are copied at each block, so the oldest give way once there are this many. */
const MOST_TESTS = 8, MOST_DOMAINS = 100;

export const exactly: Matcher = new Matcher(true);

/** What holds whenever control is at some point: a domain for each variable, and recent tests. */
export class Facts {
  /** Set once the facts contradict each other: control never gets here. */
  impossible = false;

  constructor(
    private readonly domains = new Map<string, Domain>(),
    private tests: readonly (readonly [test: Expression, truth: boolean])[] = [],
  ) {}

  copy(): Facts {
    return new Facts(new Map(this.domains), this.tests);
  }

  domain(name: string): Domain {
    return this.domains.get(name) ?? ANY;
  }

  /** The truth of a test that was evaluated, without failing, since its variables last changed. */
  truth(test: Expression): boolean | undefined {
    return this.tests.find(([known]) => exactly.expressions(known, test))?.[1];
  }

  /** Whether two expressions are known to be equal, or unequal. */
  equality(a: Expression, b: Expression): boolean | undefined {
    const are = (x: Expression, y: Expression): boolean =>
      exactly.expressions(x, a) && exactly.expressions(y, b);
    return this.tests.find(([e]) =>
      e.kind === "binary" && e.operator === "=" && (are(e.left, e.right) || are(e.right, e.left))
    )?.[1];
  }

  remember(test: Expression, truth: boolean): void {
    if (this.truth(test) === undefined) {
      this.tests = [...this.tests.slice(1 - MOST_TESTS), [test, truth]];
    }
  }

  narrow(name: string, domain: Domain): void {
    this.#set(name, intersect(this.domain(name), domain));
  }

  assign(name: string, domain: Domain): void {
    this.#set(name, domain);
    if (this.tests.length === 0) return;
    const changed = new Set([name]);
    this.tests = this.tests.filter(([test]) => !mentions(test, changed));
  }

  /** Keeps only what also holds in `other`. Returns whether anything was lost. */
  weaken(other: Facts): boolean {
    const tests = this.tests.filter(([test, truth]) => other.truth(test) === truth);
    let lost = tests.length < this.tests.length;
    this.tests = tests;
    for (const [name, domain] of this.domains) {
      if (within(other.domain(name), domain)) continue;
      this.#set(name, unite(domain, other.domain(name)));
      lost = true;
    }
    return lost;
  }

  #set(name: string, domain: Domain): void {
    if (domain.kinds === 0) this.impossible = true;
    if (within(ANY, domain)) this.domains.delete(name);
    else this.domains.set(name, domain);
    if (this.domains.size > MOST_DOMAINS) this.domains.delete(this.domains.keys().next().value!);
  }
}
