import { type Expression, mentions } from "../../mod.ts";
import { identical, singleton } from "../expressions.ts";
import { ANY, type Domain, intersect, isSubset, unite } from "./domain.ts";

/** Facts are copied at each block, so the oldest give way once there are this many. */
const MOST_TESTS = 8, MOST_DOMAINS = 100;

interface Tested {
  readonly test: Expression;
  readonly truth: boolean;
}

/** What holds whenever control is at some point: a domain for each variable, and recent tests. */
export class Facts {
  /** Set once the facts contradict each other: control never gets here. */
  impossible = false;
  /** Whether other facts have the same map of domains. It is copied at the first change. */
  #shared = false;

  constructor(
    private domains = new Map<string, Domain>(),
    private tests: readonly Tested[] = [],
  ) {}

  copy(): Facts {
    const copy = new Facts(this.domains, this.tests);
    this.#shared = copy.#shared = true;
    return copy;
  }

  domain(name: string): Domain {
    return this.domains.get(name) ?? ANY;
  }

  /** The truth of a test that was evaluated, without failing, since its variables last changed. */
  truth(test: Expression): boolean | undefined {
    for (const known of this.tests) if (identical(known.test, test)) return known.truth;
  }

  /** Whether two expressions are known to be equal, or unequal. */
  equality(a: Expression, b: Expression): boolean | undefined {
    for (const { test: e, truth } of this.tests) {
      if (e.kind !== "binary" || e.operator !== "=") continue;
      if (identical(e.left, a) && identical(e.right, b)) return truth;
      if (identical(e.left, b) && identical(e.right, a)) return truth;
    }
  }

  remember(test: Expression, truth: boolean): void {
    if (this.truth(test) === undefined) {
      this.tests = [...this.tests.slice(1 - MOST_TESTS), { test, truth }];
    }
  }

  narrow(name: string, domain: Domain): void {
    this.#set(name, intersect(this.domain(name), domain));
  }

  assign(name: string, domain: Domain): void {
    this.#set(name, domain);
    if (this.tests.length === 0) return;
    const changed = singleton(name);
    this.tests = this.tests.filter(({ test }) => !mentions(test, changed));
  }

  /** Keeps only what also holds in `other`. Returns whether anything was lost. */
  weaken(other: Facts): boolean {
    const tests = this.tests.filter(({ test, truth }) => other.truth(test) === truth);
    let lost = tests.length < this.tests.length;
    this.tests = tests;
    for (const [name, domain] of this.domains) {
      if (isSubset(other.domain(name), domain)) continue;
      this.#set(name, unite(domain, other.domain(name)));
      lost = true;
    }
    return lost;
  }

  #set(name: string, domain: Domain): void {
    if (domain.kinds === 0) this.impossible = true;
    if (domain === this.domain(name)) return;
    if (this.#shared) this.domains = new Map(this.domains), this.#shared = false;
    if (isSubset(ANY, domain)) this.domains.delete(name);
    else this.domains.set(name, domain);
    if (this.domains.size > MOST_DOMAINS) this.domains.delete(this.domains.keys().next().value!);
  }
}
