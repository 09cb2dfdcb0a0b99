/**
 * Lowers structured ARL to blocks. Where a statement ends, it does what its inverse does at the
 * start, so each has code for one end only, and that code is also laid out backward.
 */
import type { Condition, From, If, Local } from "../../statements/mod.ts";
import {
  assertion,
  binary,
  declared,
  type Expression,
  invert,
  mapStep,
  type Program,
  renamed,
  replacement,
  unary,
  update,
  variable,
  variablesOf,
} from "../mod.ts";
import { groupsFrom, inlined } from "./calls.ts";
import { connect, opposite, type Port } from "./flowchart.ts";
import { invert as invertSource } from "./invert.ts";
import { keyTests } from "./keys.ts";
import { Layout } from "./layout.ts";
import { staysNil } from "./locals.ts";
import { resolve, type Resolved, uniqueNames } from "./resolve.ts";
import { type Frame, type Role, type Scope, scopeOf } from "./roles.ts";
import { Sharing } from "./sharing.ts";
import {
  type Binding,
  type Body,
  type Call,
  type Match,
  type Parts,
  type Side,
  type Structured,
  variablesIn,
} from "./tree.ts";

/** Lowers some statements, and returns where they end. It yields the work that lies inside them. */
type Work = Generator<Work, Port, Port>;

/** Calls may lie deeper in each other than JavaScript's stack allows. */
function finish(work: Work): Port {
  const stack = [work];
  let port: Port;
  for (let top; (top = stack.at(-1));) {
    const next = top.next(port!);
    if (next.done) stack.pop(), port = next.value;
    else stack.push(next.value);
  }
  return port!;
}

const lowerings = new WeakMap<Structured, Program>();

/** The ARL program that a well-formed structured program means. Its places lie in the source. */
export function lower(program: Structured): Program {
  return lowerings.getOrInsertComputed(
    program,
    () => program.backward ? invert(lower(invertSource(program))) : new Lowering(program).program(),
  );
}

class Lowering {
  readonly #layout: Layout;
  readonly #sharing: Sharing;
  readonly #procedures: ReadonlyMap<string, Resolved>;
  readonly #groupOf = new Map<Resolved, readonly Resolved[]>();
  readonly #inlined: ReadonlySet<string>;
  /** The calls so far that can lead back into their own procedure. */
  #recursions = 0;

  constructor(readonly source: Structured) {
    const fresh = uniqueNames(source);
    this.#procedures = resolve(source, fresh);
    this.#layout = new Layout(fresh);
    this.#sharing = new Sharing(this.#layout);
    const groups = groupsFrom([this.#procedures.get("main")!], this.#procedures);
    for (const group of groups) for (const member of group) this.#groupOf.set(member, group);
    this.#inlined = inlined(groups);
  }

  program(): Program {
    const { inputs, outputs, temporaries, at } = this.source, main = this.#procedures.get("main")!;
    const call: Call = { kind: "call", backward: false, name: "main", args: [] };
    const scope = scopeOf({ procedure: main, backward: false, bound: new Map() });
    const start = this.#layout.open("jump", scope, "", main.at);
    finish(
      this.#inlined.has("main")
        ? this.#body(start, scope, main.body)
        : this.#call(start, scope, call),
    );
    this.#sharing.finish((port, scope) =>
      finish(this.#body(port, scope, scope.frame.procedure.body))
    );
    const { used, chart } = this.#layout, added = used.difference(new Set(declared(this.source)));
    return { inputs, outputs, temporaries: [...temporaries, ...added], blocks: chart.blocks(), at };
  }

  *#body(port: Port, scope: Scope, body: Body): Work {
    for (const s of body) {
      if (s.kind === "if") port = yield this.#if(port, scope, s);
      else if (s.kind === "from") port = yield this.#from(port, scope, s);
      else if (s.kind === "local") port = yield this.#local(port, scope, s);
      else if (s.kind === "call") port = yield this.#call(port, scope, s);
      else if (s.kind === "match") port = yield this.#match(port, scope, s);
      else {
        const step = mapStep(s, (part) => actual(scope, part));
        this.#layout.step(port, scope, step, { kind: "step", step });
      }
    }
    return port;
  }

  *#if(port: Port, scope: Scope, { entry, yes, no, exit }: If<Parts>): Work {
    const [then, otherwise] = this.#condition(port, scope, "if", entry, true, ["then", "else"]);
    const ends = [yield this.#body(then, scope, yes), yield this.#body(otherwise, scope, no)];
    const after = this.#layout.open(port.end, scope, "fi", exit.at);
    this.#condition(opposite(after), scope, "if", exit, false, ["then", "else"])
      .forEach((arm, i) => connect(arm, ends[i]));
    return after;
  }

  *#from(port: Port, scope: Scope, { entry, forth, back, exit }: From<Parts>): Work {
    const head = this.#layout.open(port.end, scope, "from", entry.at);
    const [first, again] = this.#condition(opposite(head), scope, "from", entry, true, [
      "",
      "loop",
    ]);
    connect(port, first);
    const middle = yield this.#body(head, scope, forth);
    const [done, more] = this.#condition(middle, scope, "from", exit, false, ["until", "loop"]);
    connect(yield this.#body(more, scope, back), again);
    return this.#layout.extend(done, scope, "until", exit.at);
  }

  *#local(port: Port, outer: Scope, { entry, body, exit }: Local<Parts>): Work {
    const scope = { frame: outer.frame, variables: [entry.variable, exit.variable], outer };
    const idle = [true, false].map((backward) =>
      [entry, exit].every(({ value }) => value.kind === "constant" && value.value === null) &&
      staysNil(entry.variable, body, backward)
    );
    const inside = (port: Port): Work => this.#body(port, scope, body);
    return yield this.#bind(port, scope, [entry, exit], inside, "local", idle);
  }

  /** A variable that has these values before and after some work. An `idle` end needs no step. */
  *#bind(
    port: Port,
    scope: Scope,
    written: readonly Binding[],
    inside: (port: Port) => Work,
    kind: "local" | "argument",
    idle: readonly boolean[] = [],
  ): Work {
    const ends = written.map((binding) => ({ ...binding, value: actual(scope, binding.value) }));
    const recursions = this.#recursions, since = this.#layout.writes.now();
    const last = yield inside(this.#layout.extend(port, scope, "", ends[0].at));
    const isSure = this.#layout.writes.ensures(ends, since);
    const isSaved = kind === "local" && this.#recursions > recursions;
    const begin = (port: Port, end: number): void => {
      const binding = ends[end], { variable, value, at } = binding;
      const role: Role = { kind, entry: end === 0, binding };
      if (isSaved) this.#layout.step(port, scope, this.#layout.saving(variable, at));
      if (idle[end]) return;
      if (value.kind === "constant") {
        return this.#layout.step(port, scope, replacement(variable, value, at), role);
      }
      this.#layout.step(port, scope, update(variable, "^", value, at), role);
      // With nil on one side, ^= would not notice that the two values differ.
      const check: Role = kind === "local" ? { ...role, kind: "local check" } : role;
      if (!isSure) {
        this.#layout.step(port, scope, assertion(binary("=", variable, value), at), check);
      }
    };
    begin(port, 0);
    return this.#layout.mirror(last, scope, ends[1].at, (port) => begin(port, 1));
  }

  *#match(port: Port, outer: Scope, { subject: written, cases, at }: Match): Work {
    const subject = actual(outer, written);
    const sides = (["entry", "exit"] as const).map((side) =>
      cases.map((own): Side => ({ ...own[side], pattern: actual(outer, own[side].pattern) }))
    );
    const roleOf = (kind: "key" | "case", end: number, i: number): Role => (
      { kind, entry: end === 0, subject, sides: sides[end], side: sides[end][i] }
    );
    const choose = (port: Port, end: number): Port[] => {
      const arms: Port[] = [];
      for (const [i, test] of keyTests(subject, sides[end])) {
        const { at } = sides[end][i], role = roleOf("key", end, i);
        if (!test) arms[i] = port;
        else [arms[i], port] = this.#layout.fork(port, outer, { test, at }, role, ["case", "case"]);
      }
      return arms;
    };
    const arms = choose(port, 0), lasts: Port[] = [];
    for (const [i, { own, body, entry, exit }] of cases.entries()) {
      const uses = Map.groupBy(variablesIn([entry.pattern, exit.pattern]), ({ name }) => name);
      const variables = own!.map((name) => uses.get(name)![0]);
      const scope = { frame: outer.frame, variables, outer }, recursions = this.#recursions;
      const last = yield this.#body(this.#layout.extend(arms[i], scope, "", entry.at), scope, body);
      const spread = (port: Port, end: number): void => {
        const { pattern, at } = sides[end][i], receiving = new Set(variablesOf(pattern));
        for (const variable of variables) {
          const step = this.#recursions > recursions
            ? this.#layout.saving(variable, at)
            : !receiving.has(variable.name) && assertion(unary("!", variable), at);
          if (step) this.#layout.step(port, scope, step, { kind: "leftover", variable });
        }
        this.#layout.step(port, scope, replacement(pattern, subject, at), roleOf("case", end, i));
      };
      spread(arms[i], 0);
      lasts.push(this.#layout.mirror(last, scope, exit.at, (port) => spread(port, 1)));
    }
    const after = this.#layout.open(port.end, outer, "end", at);
    choose(opposite(after), 1).forEach((arm, i) => connect(arm, lasts[i]));
    return after;
  }

  /** An argument that is no variable becomes a local one around the call. */
  *#call(port: Port, scope: Scope, call: Call, names: string[] = []): Work {
    const callee = this.#procedures.get(call.name)!, { frame } = scope;
    const isShared = !this.#inlined.has(call.name);
    const isRecursion = isShared &&
      this.#groupOf.get(callee) === this.#groupOf.get(frame.procedure);
    while (names.length < call.args.length) {
      const value = call.args[names.length], { name } = callee.parameters[names.length];
      if (value.kind === "variable") {
        names.push(actual(scope, value).name);
        continue;
      }
      const own = isRecursion ? this.#layout.helper(name, "argument") : variable(name);
      const binding = { variable: own, value, at: call.at };
      names.push(own.name);
      const inside = (port: Port): Work => this.#call(port, scope, call, names);
      return yield this.#bind(port, scope, [binding, binding], inside, "argument");
    }
    const inner: Frame = {
      procedure: callee,
      backward: frame.backward !== call.backward,
      bound: new Map(isShared ? [] : callee.parameters.map(({ name }, i) => [name, names[i]])),
      call,
      outer: frame,
    };
    if (isRecursion) this.#recursions++;
    if (isShared) return this.#sharing.call(port, scope, inner, names, isRecursion);
    if (!call.backward) return yield this.#body(port, scopeOf(inner), callee.body);
    const after = this.#layout.open(port.end, scope, "", call.at);
    connect(port, yield this.#body(opposite(after), scopeOf(inner), callee.body));
    return after;
  }

  #condition(
    port: Port,
    scope: Scope,
    kind: "if" | "from",
    { test: written, at }: Condition<Parts>,
    entry: boolean,
    words: readonly string[],
  ): Port[] {
    const test = actual(scope, written);
    return this.#layout.fork(port, scope, { test, at }, { kind, entry, test }, words);
  }
}

/** An expression with each parameter replaced by the variable that it stands for. */
function actual<E extends Expression>({ frame: { bound } }: Scope, e: E): E {
  return bound.size === 0 ? e : renamed(e, (name) => bound.get(name) ?? name);
}
