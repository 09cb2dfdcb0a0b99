/** A proof is about texts, so whether its interpreter is right is tried on a few programs. */
import {
  type Behaviour,
  type Family,
  type Judge,
  programOfOne,
  randomStream,
  type RuleKind,
  type Status,
  type Store,
  unlessRefused,
  type Value,
} from "../../kit/mod.ts";
import { complaint, shrunk } from "./counterexamples.ts";

/** What the interpreter did on a few programs. */
export interface Trial {
  /** It `agrees` if some were seen to halt, and none went wrong or was given up. */
  readonly status: Status;
  /** A program on which it is wrong, as a file. */
  readonly counterexample?: string;
  /** What went wrong on that program. */
  readonly mismatch?: string;
}

/** The sizes of the programs that an interpreter is tried on. */
const TRIED = [3, 5, 8, 12, 16, 20, 24, 32];

export function tryOut(judge: Judge, family: Family): Trial {
  const { L } = judge.setup, { generator } = L, width = family.width ?? (generator?.width ? 3 : 1);
  const draw = generator?.halting ?? generator?.random;
  const { listing } = family;
  const drawn = (size: number): unknown[] =>
    unlessRefused(() => [draw!.call(generator, size, width, randomStream(size, 0))]) ?? [];
  const programs = [
    ...listing?.empty ? [family.program([], [])] : [],
    ...listing || !draw ? [...family.kinds()].map((kind) => exampleOf(family, kind)) : [],
    ...draw ? [...TRIED, ...listing ? [listing.size] : []].flatMap(drawn) : [],
  ];
  const behaviourOf = (program: unknown): Behaviour => judge.behaviour(judge.texts(program));
  let someAgree = false, allFinished = true;
  for (const program of programs.filter((program) => L.check(program).length === 0)) {
    const { agrees, mismatch, unfinished, skipped } = behaviourOf(program);
    // The empty program can show a fault, but not that any instruction is carried out well.
    const isEmpty = listing && (program as Store).get(listing.variable) === null;
    someAgree ||= agrees && !isEmpty;
    // Where programs must not fail, a sample that ran too long may be about to.
    if (unfinished || (L.total && skipped > 0)) allFinished = false;
    if (!mismatch) continue;
    const smallest = shrunk(L, program, (smaller) => behaviourOf(smaller).mismatch);
    const found = behaviourOf(smallest);
    return { status: found.status, counterexample: L.print(smallest), mismatch: complaint(found) };
  }
  return { status: someAgree && allFinished ? "agrees" : "unchecked" };
}

/** Names that all differ, enough for a rule of a kind and for a program's ends. */
export function namesOf({ ends }: Family, { names, sorts }: RuleKind): Value[] {
  const name = (_: unknown, i: number): Value => sorts?.[i] === "number" ? i + 1 : `name${i}`;
  return Array.from({ length: Math.max(names, ends) }, name);
}

/** The program of one rule of a kind. */
export function exampleOf(family: Family, kind: RuleKind): unknown {
  return programOfOne(family, kind, namesOf(family, kind));
}
