/** What only the whole program tells: who calls whom, what is written, and what may be shared. */
import { variablesOf, walk } from "./traverse.ts";
import {
  type Call,
  type Declaration,
  type Expression,
  type IntegerType,
  isWhole,
  type Procedure,
  type Program,
} from "./tree.ts";

/** A call of a procedure that exists. */
export interface Link {
  /** The statement. */
  readonly call: Call;
  /** The procedure that it names. */
  readonly callee: Procedure;
  /** For each argument, the variable that it is or is a part of. */
  readonly passed: readonly (Declaration | undefined)[];
}

/** For each parameter, the others that a call may give the same storage, and such a call. */
export type Sharing = ReadonlyMap<Declaration, ReadonlyMap<Declaration, Call>>;

/** Adds all that `next` leads to. */
function close<T>(found: Set<T>, next: (item: T) => Iterable<T>): Set<T> {
  for (const item of found) for (const other of next(item)) found.add(other);
  return found;
}

function append<K, V>(lists: Map<K, V[]>, key: K, value: V): void {
  if (lists.has(key)) lists.get(key)!.push(value);
  else lists.set(key, [value]);
}

/** The facts of one program, which need not be well formed. A local variable is its `entry`. */
export class Survey {
  /** The procedures by name. */
  readonly procedures: ReadonlyMap<string, Procedure>;
  /** The calls in each procedure. */
  readonly links: Map<Procedure, Link[]> = new Map();
  /** The procedures that a run may reach, the entry first. Without an entry, all. */
  readonly live: ReadonlySet<Procedure>;
  /** The variables that a statement may change, if only through calls. */
  readonly written: ReadonlySet<Declaration>;
  /** Stacks that are passed for, or swapped with, each other. */
  readonly #joined = new Map<Declaration, Declaration[]>();
  readonly #pushed = new Map<Declaration, IntegerType[]>();
  readonly #held = new Map<Declaration, IntegerType[]>();

  /** Takes time in proportion to the program. */
  constructor(readonly program: Program) {
    this.procedures = new Map(program.procedures.map((own) => [own.name, own]));
    const written = new Set<Declaration>(), sources = new Map<Declaration, Declaration[]>();
    for (const procedure of program.procedures) this.#read(procedure, written);
    for (const { callee, passed } of [...this.links.values()].flat()) {
      callee.parameters.forEach((parameter, i) => {
        if (passed[i]) append(sources, parameter, passed[i]);
        this.#join(parameter, passed[i]);
      });
    }
    this.written = close(written, (parameter) => sources.get(parameter) ?? []);
    const entry = this.procedures.get(program.entry);
    this.live = close(
      new Set(entry ? [entry] : program.procedures),
      (caller) => this.links.get(caller)!.map(({ callee }) => callee),
    );
  }

  #read(procedure: Procedure, written: Set<Declaration>): void {
    const links: Link[] = [];
    this.links.set(procedure, links);
    walk(this.program, procedure, (s, scope) => {
      const root = (e: Expression): Declaration | undefined =>
        e.kind === "variable" ? scope.get(e.name) : undefined;
      const write = (...parts: Expression[]): void =>
        parts.map(root).forEach((declared) => declared && written.add(declared));
      if (s.kind === "update" || s.kind === "read") write(s.target);
      else if (s.kind === "local") this.#join(s.entry, s.exit);
      else if (s.kind === "swap") {
        write(s.left, s.right);
        this.#join(root(s.left), root(s.right));
      } else if (s.kind === "push" || s.kind === "pop") {
        write(s.stack, ...isWhole(s.item) ? [s.item] : []);
        const stack = root(s.stack),
          type = s.item.kind === "cast" ? s.item.type : root(s.item)?.type;
        if (stack && type && type !== "stack") append(this.#pushed, stack, type);
      } else if (s.kind === "call" && this.procedures.has(s.name)) {
        links.push({ call: s, callee: this.procedures.get(s.name)!, passed: s.args.map(root) });
      }
    });
  }

  #join(a?: Declaration, b?: Declaration): void {
    if (a?.type !== "stack" || b?.type !== "stack") return;
    append(this.#joined, a, b);
    append(this.#joined, b, a);
  }

  /** The types of what the program puts on a stack, or takes from it. */
  held(stack: Declaration): readonly IntegerType[] {
    if (!this.#held.has(stack)) {
      const all = [...close(new Set([stack]), (own) => this.#joined.get(own) ?? [])];
      const types = [...new Set(all.flatMap((own) => this.#pushed.get(own) ?? []))];
      for (const own of all) this.#held.set(own, types.length > 0 ? types : ["int"]);
    }
    return this.#held.get(stack)!;
  }

  /** The inputs of a run, which are also its outputs. */
  get inputs(): readonly Declaration[] {
    const { program } = this, entry = this.procedures.get(program.entry);
    return entry ? variablesOf(program, entry) : program.variables;
  }

  /** The parameters that may overlap. With `wholly`, only those that are one and the same. */
  sharing(wholly = false): Sharing {
    const shared = new Map<Declaration, Map<Declaration, Call>>(), open = new Set(this.live);
    // A transformation may give one declaration to several procedures.
    const owners = new Map<Declaration, Procedure[]>();
    for (const own of open) own.parameters.forEach((parameter) => append(owners, parameter, own));
    for (const caller of open) {
      open.delete(caller);
      for (const { call, callee, passed } of this.links.get(caller)!) {
        const receivers = new Map<Declaration, Declaration[]>();
        callee.parameters.forEach((parameter, i) => {
          if (!passed[i] || (wholly && !isWhole(call.args[i]))) return;
          append(receivers, passed[i], parameter);
        });
        const share = (p: Declaration, q: Declaration, cause: Call): void => {
          if (p === q || shared.get(p)?.has(q)) return;
          shared.set(p, (shared.get(p) ?? new Map()).set(q, cause));
          owners.get(p)!.forEach((owner) => open.add(owner));
        };
        for (const [given, own] of receivers) {
          for (const [other, cause] of [[given, call] as const, ...shared.get(given) ?? []]) {
            for (const p of own) for (const q of receivers.get(other) ?? []) share(p, q, cause);
          }
        }
      }
    }
    return shared;
  }
}

const surveys = new WeakMap<Program, Survey>();

/** A program's survey, which is made once. */
export function surveyOf(program: Program): Survey {
  if (!surveys.has(program)) surveys.set(program, new Survey(program));
  return surveys.get(program)!;
}
