import {
  limitError,
  type Limits,
  type Place,
  type Store,
  type Value,
  Watch,
} from "../../kit/mod.ts";
import {
  type Accelerator,
  assertion,
  constant,
  evaluable,
  type Execution,
  type Expression,
  foldBinary,
  foldLogic,
  foldUnary,
  mayFail,
  Node,
  replacement,
  type Step,
  update,
} from "../mod.ts";
import { GrowthWatch } from "./growth.ts";
import { Interner, type StaticStore } from "./interner.ts";
import type { Arrival } from "./merge.ts";

/** A place in the source where the generated code calls the builder. */
export interface BuilderSite {
  /** Distinct among the joins and lifts. A join's is the index of its block. */
  readonly id: number;
  readonly label: string;
  readonly at?: Place;
}

/** A dynamic `if`. */
export interface BranchSite extends BuilderSite {
  readonly yes: BuilderSite;
  readonly no: BuilderSite;
  /** The point at which the false arm goes on. */
  readonly resume: number;
}

/** A place where static variables become dynamic. */
export interface LiftSite extends BuilderSite {
  readonly names: readonly string[];
  readonly slots: readonly number[];
}

/** The paths that reach one lift with one remaining store. */
export interface Meeting {
  readonly site: LiftSite;
  readonly target: Node;
  readonly arrivals: Arrival[];
}

/** What the builder must know of its generating extension. */
export interface BuilderLayout {
  /** The static variables by slot. One more slot holds their store, or nil once they change. */
  readonly names: readonly string[];
  /** More than any site's id. */
  readonly sites: number;
  /** New values that a variable may take at one dynamic `if`. */
  readonly mostNewValues: number;
  /** The program's constants. */
  readonly constants: readonly Value[];
}

const MAKERS = {
  assertion,
  constant,
  evaluable,
  foldBinary,
  foldLogic,
  foldUnary,
  mayFail,
  replacement,
  update,
};

/** One specialization: the machine that a generating extension runs on, and the graph it builds. */
export class Builder implements Execution {
  fuel = 0;
  jumps = 0;
  steps = 0;
  totalJumps = 0;
  checked = 0;
  accelerator?: Accelerator;
  /** What generated code calls to make the pieces of a residual. */
  readonly make: typeof MAKERS = MAKERS;
  readonly watch: Watch;
  readonly exits: Arrival[] = [];
  readonly meetings: Meeting[] = [];
  readonly interner: Interner = new Interner();
  /** What was made for each site and store. Static paths cannot merge anywhere else. */
  readonly #made = new Map<number, Node | Meeting>();
  /** False arms that wait for their turn. Each node's origin is its store. */
  readonly #pending: Node[] = [];
  readonly #pendingPoints: number[] = [];
  /** Each dynamic `if` and its store, until there are enough of them to start watching for growth. */
  readonly #unwatched: (BranchSite | StaticStore)[] = [];
  #growth?: GrowthWatch;
  #tests = 0;

  constructor(
    readonly layout: BuilderLayout,
    readonly slots: unknown[],
    public node: Node,
    readonly input: Store,
    readonly limits: Limits,
  ) {
    this.watch = new Watch(limits);
  }

  /** Interns the static variables, and notes their store in its slot. */
  snapshot(): StaticStore {
    const { names } = this.layout;
    return this.slots[names.length] = this.interner.store(names, this.slots);
  }

  intern(value: Value): Value {
    return this.interner.value(value);
  }

  emit(step: Step): void {
    const { node } = this;
    // Most nodes get one step, and `push` would make room for seventeen.
    if (node.steps.length === 0) node.steps = [step];
    else node.steps.push(step);
  }

  /** Ends the current node with an `if`, and goes on in its true arm. */
  branch(site: BranchSite, test: Expression, origin: StaticStore): void {
    const { node } = this;
    const no = new Node(site.no.label, site.no.at, origin);
    node.if = { test, at: site.at, origin };
    node.connect(true, this.node = new Node(site.yes.label, site.yes.at, origin), true);
    node.connect(false, no, true);
    this.#pending.push(no);
    this.#pendingPoints.push(site.resume);
    if (this.#growth) this.#growth.visit(site.id, origin, site.at);
    else if (this.#unwatched.push(site, origin) > 2 * this.layout.mostNewValues) {
      this.#watchGrowth();
    }
    this.#count(site);
  }

  /** Arrives at a `fi` by one arm. Returns whether what follows is still to be specialized. */
  join(site: BuilderSite, test: Expression, arm: boolean, origin: StaticStore): boolean {
    if (this.#growth?.isOvergrown(origin)) return false;
    const key = origin.id * this.layout.sites + site.id;
    const known = this.#made.get(key) as Node | undefined;
    const node = known ?? new Node(site.label, site.at, origin);
    this.node.connect(true, node, arm);
    if (known) return false;
    node.fi = { test, at: site.at, origin };
    this.#made.set(key, this.node = node);
    this.#count(site);
    return true;
  }

  /** Makes variables dynamic. Returns whether what follows is still to be specialized. */
  lift(site: LiftSite): boolean {
    const values = site.slots.map((slot) => this.interner.value(this.slots[slot] as Value));
    for (const slot of site.slots) this.slots[slot] = null;
    const origin = this.snapshot();
    const key = origin.id * this.layout.sites + site.id;
    const known = this.#made.get(key) as Meeting | undefined;
    const meeting = known ?? { site, target: new Node(site.label, site.at, origin), arrivals: [] };
    meeting.arrivals.push({ node: this.node, values });
    if (known) return false;
    this.#made.set(key, meeting);
    this.meetings.push(meeting);
    this.watch.check(site.at);
    this.node = meeting.target;
    return true;
  }

  exit(): void {
    this.exits.push({ node: this.node, values: this.snapshot().values });
  }

  /** Takes up a waiting arm. Returns its point, or -1 if none is left. */
  resume(): number {
    let node = this.#pending.pop();
    for (
      ;
      node && this.#growth?.isOvergrown(node.origin as StaticStore);
      node = this.#pending.pop()
    ) {
      this.#pendingPoints.pop();
    }
    if (!node) return -1;
    this.node = node;
    const { values } = node.origin!;
    for (let i = 0; i < values.length; i++) this.slots[i] = values[i];
    this.slots[values.length] = node.origin;
    return this.#pendingPoints.pop()!;
  }

  #watchGrowth(): void {
    const { layout } = this;
    this.#growth = new GrowthWatch(
      [...layout.constants, ...this.input.values()],
      this.interner,
      layout.mostNewValues,
    );
    const visits = this.#unwatched.splice(0);
    for (let i = 0; i < visits.length; i += 2) {
      const { id, at } = visits[i] as BranchSite;
      this.#growth.visit(id, visits[i + 1] as StaticStore, at);
    }
  }

  /** Bounds the tests that are made. The limit on blocks applies later, since clean-up may drop many. */
  #count({ at }: BuilderSite): void {
    if ((++this.#tests & 0xfff) !== 0) return;
    const { blocks } = this.limits;
    this.watch.check(at);
    if (this.#tests <= 2 * Math.max(blocks, 1e5)) return;
    throw limitError("the residual grows past", "blocks", blocks, at);
  }
}
