/** Finds the temporaries that are computed by `^=`, used, and uncomputed by the same step. */
import type { Watch } from "../../../kit/mod.ts";
import {
  declared,
  ends,
  type Expression,
  partsOf,
  type Program,
  type Step,
  variablesOf,
} from "../../mod.ts";
import { Budget } from "../bounds.ts";
import { identical } from "../expressions.ts";
import { VariableMap } from "../variable_map.ts";
import { walkOnce } from "../walk.ts";

/** For how many variables a join claims nil anew. Doing so for all would take quadratic time. */
const RENEWED = 32;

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

/** The claims whose expressions have read a variable since it last changed, newest first. */
interface Readers {
  readonly holder: string;
  readonly claim: Claim;
  readonly next?: Readers;
}

/** Follows the claims through one block. */
class Scan {
  /** Whether the block reads, computes or uncomputes a temporary. */
  hasTemporary = false;

  constructor(
    readonly state: VariableMap<Claim>,
    readonly readers: VariableMap<Readers>,
    readonly broken: Claim[],
    readonly budget: Budget,
    readonly block: number,
  ) {}

  /** Unless `evaluated`, the expressions are those of a step that may go. */
  read(parts: readonly Expression[], evaluated = true): ClaimsRead {
    let reads: Map<string, Claim> | undefined;
    for (const name of variablesOf(...parts)) {
      const claim = this.state.get(name);
      if (!claim?.value) continue;
      (reads ??= new Map()).set(name, claim);
      claim.reevaluated ||= evaluated && claim.block === this.block;
      this.hasTemporary = true;
    }
    return reads ?? NONE;
  }

  perform(step: Step): StepClaims {
    const { state, readers } = this;
    if (step.kind === "replace") {
      for (const name of variablesOf(step.right)) {
        this.#write(name, state.numbers.has(name) ? new Claim() : undefined);
      }
      for (const name of variablesOf(step.left)) this.#write(name);
      return NO_CLAIMS;
    }
    if (step.kind !== "update") return { reads: this.read(partsOf(step)) };
    const { target: { name }, operator, value } = step;
    const held = operator === "^" ? state.get(name) : undefined;
    const undoes = held?.value !== undefined && identical(held.value, value);
    const reads = this.read([value], !undoes);
    if (!held || (held.value && !undoes)) return this.#write(name), { reads };
    const claim = undoes ? new Claim() : new Claim(value, this.block);
    held.dependents.push(claim);
    this.#breakReaders(name);
    state.set(name, claim);
    this.hasTemporary = true;
    if (undoes) return { reads, uncomputes: held };
    claim.reads = reads;
    for (const read of variablesOf(value)) {
      readers.set(read, { holder: name, claim, next: this.#stillHeld(readers.get(read)) });
    }
    return { reads, computes: claim };
  }

  /** The list from its first claim that the state still has. */
  #stillHeld(list?: Readers): Readers | undefined {
    for (; list && this.state.get(list.holder) !== list.claim; list = list.next) this.budget.left--;
    return list;
  }

  #breakReaders(name: string): void {
    let list = this.readers.get(name);
    if (list) this.readers.set(name, undefined);
    while ((list = this.#stillHeld(list))) this.#set(list.holder);
  }

  /** A value that is overwritten has not been uncomputed. */
  #set(name: string, claim?: Claim): void {
    const old = this.state.set(name, claim);
    if (old?.value) this.broken.push(old);
  }

  #write(name: string, claim?: Claim): void {
    this.#breakReaders(name);
    this.#set(name, claim);
  }
}

/** Two claims on one variable reach a join, which goes on with the first. */
function meet(first: Claim | undefined, second: Claim | undefined, broken: Claim[]): void {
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
  if (numbers.size === 0) return undefined;
  const claims = new Map<number, BlockClaims>(),
    broken: Claim[] = [],
    budget = new Budget(program, watch);
  const names = [...numbers.keys()],
    renewed = names.slice(0, RENEWED),
    initial = new VariableMap<Claim>(numbers);
  for (const name of names) if (!inputs.has(name)) initial.set(name, new Claim());
  const noReaders = new VariableMap<Readers>(
    new Map(declared(program).map((name, i) => [name, i])),
  );
  const readersAt = new Array<VariableMap<Readers>>(blocks.length);
  const finished = walkOnce(program, budget, initial, {
    visit(b, state) {
      const { from, steps, jump } = blocks[b], readers = (readersAt[b] ?? noReaders).copy();
      const scan = new Scan(state, readers, broken, budget, b);
      const own = {
        fi: from?.test ? scan.read([from.test]) : NONE,
        steps: steps.map((step) => scan.perform(step)),
        if: jump?.test ? scan.read([jump.test]) : NONE,
      };
      if (scan.hasTemporary) claims.set(b, own);
      const next = jump && jump.yes === jump.no && blocks[jump.yes].from!.test;
      if (next) scan.read([next]);
      for (const to of ends(jump)) readersAt[to] ??= readers;
      for (const name of jump ? [] : names) {
        if (state.get(name)?.value) broken.push(state.get(name)!);
      }
    },
    // Nil is claimed anew after a join, so that the claim before it can hold where this one breaks.
    atJoin(state) {
      for (const name of renewed) {
        const claim = state.get(name);
        if (claim && !claim.value) state.set(name, new Claim());
      }
    },
    meet: (first, other) => meet(first, other, broken),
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
