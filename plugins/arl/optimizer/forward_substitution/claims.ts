/** Finds the temporaries that are computed by `^=`, used, and uncomputed by the same step. */
import type { Watch } from "../../../kit/mod.ts";
import { type Expression, partsOf, type Program, type Step, variablesOf } from "../../mod.ts";
import { identical } from "../expressions.ts";
import { walkOnce } from "../walk.ts";

/** That a variable holds the value of an expression or, without one, nil. It may prove wrong. */
export class Claim {
  /** Set once the claim is found wrong on some path, or the value is not uncomputed. */
  broken = false;
  /** Whether its expression is evaluated again before control can enter a loop. */
  reevaluated = false;
  /** The claims that are broken if it is. */
  readonly dependents: Claim[] = [];
  /** The equal claim that it was merged with at a join. */
  joined?: Claim;
  /** What its expression reads. */
  reads: ClaimsRead = NONE;

  constructor(readonly value?: Expression, readonly block?: number) {}

  /** The one claim that stands for all that were merged, as in union-find. */
  get representative(): Claim {
    let representative = this.joined ?? this;
    while (representative.joined) representative = representative.joined;
    return representative === this ? this : this.joined = representative;
  }
}

/** The temporaries that a step or a test uses. */
export type ClaimsRead = ReadonlyMap<string, Claim>;

const NONE: ClaimsRead = new Map();

/** What a step does with temporaries. */
export interface StepClaims {
  readonly reads: ClaimsRead;
  readonly computes?: Claim;
  readonly uncomputes?: Claim;
}

const NO_CLAIMS: StepClaims = { reads: NONE };

/** The same for a block. */
export interface BlockClaims {
  readonly fi: ClaimsRead;
  readonly steps: readonly StepClaims[];
  readonly if: ClaimsRead;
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

type State = (Claim | undefined)[];

/** Follows the claims through one block. */
class Scan {
  /** For each variable, the temporaries whose expressions use it. Most blocks have no temporary. */
  #readers?: Map<string, [number, Claim][]>;

  constructor(
    readonly numbers: ReadonlyMap<string, number>,
    readonly broken: Claim[],
    readonly state: State,
    readonly block: number,
  ) {
    state.forEach((claim, i) => claim?.value && this.#watch(i, claim));
  }

  get hasHeld(): boolean {
    return this.#readers !== undefined;
  }

  /** Unless `evaluated`, the expressions are those of a step that may go. */
  read(parts: readonly Expression[], evaluated = true): ClaimsRead {
    if (!this.hasHeld) return NONE;
    let reads: Map<string, Claim> | undefined;
    for (const name of variablesOf(...parts)) {
      const claim = this.state[this.numbers.get(name)!];
      if (!claim?.value) continue;
      (reads ??= new Map()).set(name, claim);
      claim.reevaluated ||= evaluated && claim.block === this.block;
    }
    return reads ?? NONE;
  }

  perform(step: Step): StepClaims {
    if (step.kind === "replace") {
      for (const name of variablesOf(step.right)) {
        this.#write(name, this.numbers.has(name) ? new Claim() : undefined);
      }
      for (const name of variablesOf(step.left)) this.#write(name);
      return NO_CLAIMS;
    }
    if (step.kind !== "update") return { reads: this.read(partsOf(step)) };
    const { target: { name }, operator, value } = step, number = this.numbers.get(name)!;
    const held = operator === "^" ? this.state[number] : undefined;
    const undoes = held?.value !== undefined && identical(held.value, value);
    const reads = this.read([value], !undoes);
    if (!held || (held.value && !undoes)) return this.#write(name), { reads };
    const next = undoes ? new Claim() : new Claim(value, this.block);
    held.dependents.push(next);
    this.state[number] = undefined;
    this.#write(name, next);
    if (undoes) return { reads, uncomputes: held };
    next.reads = reads;
    this.#watch(number, next);
    return { reads, computes: next };
  }

  #watch(number: number, claim: Claim): void {
    this.#readers ??= new Map();
    for (const name of variablesOf(claim.value!)) {
      this.#readers.getOrInsertComputed(name, () => []).push([number, claim]);
    }
  }

  #write(name: string, next?: Claim): void {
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

/** Two claims on one variable reach a join, which goes on with the first. */
function meet(first: Claim | undefined, second: Claim | undefined, broken: Claim[]): void {
  if (first === second) return;
  if (first?.value && second?.value && identical(first.value, second.value)) {
    first.dependents.push(second);
    second.dependents.push(first);
    if (first.representative !== second.representative) {
      second.representative.joined = first.representative;
    }
  } else if (first && second && !first.value && !second.value) second.dependents.push(first);
  else {
    if (first) broken.push(first);
    if (second?.value) broken.push(second);
  }
}

/** The claims in each block that has a temporary, or nothing if none can go. */
export function findClaims(program: Program, watch: Watch): Map<number, BlockClaims> | undefined {
  const { blocks } = program, numbers = candidates(program), inputs = new Set(program.inputs);
  const claims = new Map<number, BlockClaims>(), broken: Claim[] = [];
  const initial = [...numbers.keys()].map((name) => inputs.has(name) ? undefined : new Claim());
  const finished = numbers.size > 0 && walkOnce(program, watch, initial, {
    visit(b, state) {
      const { from, steps, jump } = blocks[b], scan = new Scan(numbers, broken, state, b);
      const own = {
        fi: from?.test ? scan.read([from.test]) : NONE,
        steps: steps.map((step) => scan.perform(step)),
        if: jump?.test ? scan.read([jump.test]) : NONE,
      };
      if (scan.hasHeld) claims.set(b, own);
      const next = jump && jump.yes === jump.no && blocks[jump.yes].from!.test;
      if (next) scan.read([next]);
      if (!jump) { for (const claim of state) if (claim?.value) broken.push(claim); }
    },
    // Nil is claimed anew after a join, so that the claim before it can hold where this one breaks.
    atJoin: (state) =>
      state.forEach((claim, i) => claim && !claim.value && (state[i] = new Claim())),
    meet: (first, other) => (meet(first, other, broken), 0),
  });
  if (!finished) return undefined;
  for (let claim; (claim = broken.pop());) {
    if (claim.broken) continue;
    claim.broken = true;
    for (const dependent of claim.dependents) broken.push(dependent);
  }
  const canGo = ({ computes }: StepClaims): boolean => computes !== undefined && !computes.broken;
  return claims.values().some(({ steps }) => steps.some(canGo)) ? claims : undefined;
}
