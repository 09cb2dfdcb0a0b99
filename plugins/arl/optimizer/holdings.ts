/** Finds the temporaries that are computed by `^=`, used, and uncomputed by the same step. */
import type { Watch } from "../../kit/mod.ts";
import {
  ends,
  type Expression,
  partsOf,
  type Program,
  reversePostorder,
  type Step,
  variablesOf,
} from "../mod.ts";
import { allowance, identical, lookAt } from "./measure.ts";

/**
 * A claim that a variable holds nil, or the value of an expression, over a stretch of the program.
 */
export class Holding {
  /** Set once the claim is found wrong on some path, or the value is not uncomputed. */
  broken = false;
  /** Whether its expression is evaluated again before control can enter a loop. */
  repeated = false;
  /** The claims that stand or fall with it. */
  readonly dependents: Holding[] = [];
  /** The claim that it goes on as after a join. */
  joined?: Holding;
  /** What its expression reads. */
  reads: Reads = NONE;

  constructor(readonly value?: Expression, readonly block?: number) {}

  /** The one that stands for all that have joined. */
  get leader(): Holding {
    let leader = this.joined ?? this;
    while (leader.joined) leader = leader.joined;
    return leader === this ? this : this.joined = leader;
  }
}

/** The temporaries that a step or a test uses. */
export type Reads = ReadonlyMap<string, Holding>;

const NONE: Reads = new Map();

/** What a step does with temporaries. */
export interface Role {
  readonly reads: Reads;
  readonly computes?: Holding;
  readonly uncomputes?: Holding;
}

const NO_ROLE: Role = { reads: NONE };

/** The same for a block. */
export interface Roles {
  readonly fi: Reads;
  readonly steps: readonly Role[];
  readonly if: Reads;
}

/** Numbers the variables that `^=` changes at least twice. */
function candidates({ blocks }: Program): Map<string, number> {
  const seen = new Set<string>(), numbers = new Map<string, number>();
  for (const { steps } of blocks) {
    for (const step of steps) {
      if (step.kind !== "update" || step.operator !== "^") continue;
      if (seen.has(step.target.name)) numbers.getOrInsert(step.target.name, numbers.size);
      seen.add(step.target.name);
    }
  }
  return numbers;
}

type State = (Holding | undefined)[];

/** Follows the claims through one block. */
class Scan {
  /** For each variable, the temporaries whose expressions use it. Most blocks have no temporary. */
  #readers?: Map<string, [number, Holding][]>;

  constructor(
    readonly numbers: ReadonlyMap<string, number>,
    readonly broken: Holding[],
    readonly state: State,
    readonly block: number,
  ) {
    state.forEach((holding, i) => holding?.value && this.#watch(i, holding));
  }

  get hasHeld(): boolean {
    return this.#readers !== undefined;
  }

  /** With `evaluated`, these expressions stay in the program in some form. */
  read(parts: readonly Expression[], evaluated = true): Reads {
    if (!this.hasHeld) return NONE;
    let reads: Map<string, Holding> | undefined;
    for (const name of variablesOf(...parts)) {
      const holding = this.state[this.numbers.get(name)!];
      if (!holding?.value) continue;
      (reads ??= new Map()).set(name, holding);
      holding.repeated ||= evaluated && holding.block === this.block;
    }
    return reads ?? NONE;
  }

  perform(step: Step): Role {
    if (step.kind === "replace") {
      for (const name of variablesOf(step.right)) {
        this.#write(name, this.numbers.has(name) ? new Holding() : undefined);
      }
      for (const name of variablesOf(step.left)) this.#write(name);
      return NO_ROLE;
    }
    if (step.kind !== "update") return { reads: this.read(partsOf(step)) };
    const { target: { name }, operator, value } = step, number = this.numbers.get(name)!;
    const held = operator === "^" ? this.state[number] : undefined;
    const undoes = held?.value !== undefined && identical(held.value, value);
    const reads = this.read([value], !undoes);
    if (!held || (held.value && !undoes)) return this.#write(name), { reads };
    const next = undoes ? new Holding() : new Holding(value, this.block);
    held.dependents.push(next);
    this.state[number] = undefined;
    this.#write(name, next);
    if (undoes) return { reads, uncomputes: held };
    next.reads = reads;
    this.#watch(number, next);
    return { reads, computes: next };
  }

  #watch(number: number, holding: Holding): void {
    this.#readers ??= new Map();
    for (const name of variablesOf(holding.value!)) {
      this.#readers.getOrInsertComputed(name, () => []).push([number, holding]);
    }
  }

  #write(name: string, next?: Holding): void {
    const { state, broken } = this, number = this.numbers.get(name);
    for (const [i, reader] of this.#readers?.get(name) ?? []) {
      if (state[i] === reader) broken.push(reader), state[i] = undefined;
    }
    this.#readers?.delete(name);
    if (number === undefined) return;
    if (state[number]?.value) broken.push(state[number]);
    state[number] = next;
  }
}

/** Two claims on one variable reach a join, after which the first has stood for both. */
function meet(first: Holding | undefined, second: Holding | undefined, broken: Holding[]): void {
  if (first === second) return;
  if (first?.value && second?.value && identical(first.value, second.value)) {
    first.dependents.push(second);
    second.dependents.push(first);
    if (first.leader !== second.leader) second.leader.joined = first.leader;
  } else if (first && second && !first.value && !second.value) second.dependents.push(first);
  else {
    if (first) broken.push(first);
    if (second?.value) broken.push(second);
  }
}

/** The roles in each block that has a temporary, or nothing if none can go. */
export function findHoldings(program: Program, watch: Watch): Map<number, Roles> | undefined {
  const { blocks } = program, numbers = candidates(program), inputs = new Set(program.inputs);
  if (numbers.size === 0 || numbers.size * blocks.length > allowance(program)) return undefined;
  const starts: State[] = new Array(blocks.length), roles = new Map<number, Roles>();
  const broken: Holding[] = [];
  for (const b of reversePostorder(program)) {
    const { from, steps, jump } = blocks[b];
    lookAt(program, b, watch);
    const state = starts[b]?.slice() ??
      [...numbers.keys()].map((name) => inputs.has(name) ? undefined : new Holding());
    const scan = new Scan(numbers, broken, state, b);
    const own = {
      fi: from?.test ? scan.read([from.test]) : NONE,
      steps: steps.map((step) => scan.perform(step)),
      if: jump?.test ? scan.read([jump.test]) : NONE,
    };
    if (scan.hasHeld) roles.set(b, own);
    if (!jump) { for (const holding of state) if (holding?.value) broken.push(holding); }
    for (const to of ends(jump)) {
      const { test, yes, no } = blocks[to].from!;
      if (test && jump!.yes === jump!.no) scan.read([test]);
      // After a join, nil is a claim of its own: if that falls, the one before the join still
      // holds.
      starts[to] ??= yes === no
        ? state
        : state.map((held) => held && !held.value ? new Holding() : held);
      if (yes !== no) starts[to].forEach((first, i) => meet(first, state[i], broken));
    }
  }
  for (let holding; (holding = broken.pop());) {
    if (holding.broken) continue;
    holding.broken = true;
    for (const dependent of holding.dependents) broken.push(dependent);
  }
  const isWhole = ({ computes }: Role): boolean => computes !== undefined && !computes.broken;
  return roles.values().some(({ steps }) => steps.some(isWhole)) ? roles : undefined;
}
