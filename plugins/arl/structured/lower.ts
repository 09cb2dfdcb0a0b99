/**
 * Lowers structured ARL to blocks. Where a statement ends, it does what its inverse does at the
 * start, so each has code for one end only, and that code is also laid out backward.
 */
import type { Place } from "../../kit/mod.ts";
import type { Condition, From, If, Local } from "../../statements/mod.ts";
import {
  assertion,
  binary,
  constant,
  declared,
  type Expression,
  invert,
  invertStep,
  mapStep,
  pair,
  partsOf,
  type Program,
  renamed,
  replacement,
  type Step,
  unary,
  update,
  type Variable,
  variable,
  variablesOf,
} from "../mod.ts";
import { groupsFrom, inlined } from "./calls.ts";
import { add, connect, Flowchart, fork, opposite, type Port } from "./flowchart.ts";
import { invert as invertSource } from "./invert.ts";
import { staysNil, Writes } from "./locals.ts";
import { resolve, type Resolved, uniqueNames } from "./resolve.ts";
import { type Frame, PLUMBING, type Role, type Scope, scopeOf } from "./roles.ts";
import { Site } from "./site.ts";
import { keyTests } from "./keys.ts";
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

/** The one copy of a shared procedure that runs in one direction. */
interface Copy {
  readonly frame: Frame;
  /** Its calls: the number of each, and its two open ends. */
  readonly calls: { readonly number: number; readonly ports: readonly Port[] }[];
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
  readonly #chart = new Flowchart();
  readonly #writes = new Writes();
  readonly #fresh: (wish: string, prefix?: string) => string;
  readonly #procedures: ReadonlyMap<string, Resolved>;
  readonly #groupOf = new Map<Resolved, readonly Resolved[]>();
  readonly #inlined: ReadonlySet<string>;
  readonly #copies = new Map<string, Copy>();
  readonly #returns = new Map<Resolved, NonNullable<Frame["returns"]>>();
  readonly #helpers = new Map<string, Variable>();
  readonly #used = new Set<string>();
  /** The calls so far that can lead back into their own procedure. */
  #recursions = 0;

  constructor(readonly source: Structured) {
    this.#fresh = uniqueNames(source);
    this.#procedures = resolve(source, this.#fresh);
    const groups = groupsFrom([this.#procedures.get("main")!], this.#procedures);
    for (const group of groups) for (const member of group) this.#groupOf.set(member, group);
    this.#inlined = inlined(groups);
  }

  program(): Program {
    const { inputs, outputs, temporaries, at } = this.source, main = this.#procedures.get("main")!;
    const call: Call = { kind: "call", backward: false, name: "main", args: [] };
    const scope = scopeOf({ procedure: main, backward: false, bound: new Map() });
    const start = this.#open("jump", scope, "", main.at);
    finish(
      this.#inlined.has("main")
        ? this.#body(start, scope, main.body)
        : this.#call(start, scope, call),
    );
    const ends = new Map<Copy, Port[]>();
    // The iteration also meets the copies that are asked for meanwhile.
    for (const copy of this.#copies.values()) {
      const { procedure: { body, at }, backward } = copy.frame, scope = scopeOf(copy.frame);
      const first = this.#open(backward ? "from" : "jump", scope, "", at);
      ends.set(copy, [opposite(first), finish(this.#body(first, scope, body))]);
    }
    for (const [copy, ports] of ends) for (const port of ports) this.#dispatch(port, copy);
    for (const name of declared(this.source)) this.#used.delete(name);
    const blocks = this.#chart.blocks();
    return { inputs, outputs, temporaries: [...temporaries, ...this.#used], blocks, at };
  }

  // Statements

  *#body(port: Port, scope: Scope, body: Body): Work {
    for (const s of body) {
      if (s.kind === "if") port = yield this.#if(port, scope, s);
      else if (s.kind === "from") port = yield this.#from(port, scope, s);
      else if (s.kind === "local") port = yield this.#local(port, scope, s);
      else if (s.kind === "call") port = yield this.#call(port, scope, s);
      else if (s.kind === "match") port = yield this.#match(port, scope, s);
      else {
        const step = mapStep(s, (part) => actual(scope, part));
        this.#step(port, scope, step, { kind: "step", step });
      }
    }
    return port;
  }

  *#if(port: Port, scope: Scope, { entry, yes, no, exit }: If<Parts>): Work {
    const [then, otherwise] = this.#condition(port, scope, "if", entry, true, ["then", "else"]);
    const ends = [yield this.#body(then, scope, yes), yield this.#body(otherwise, scope, no)];
    const after = this.#open(port.end, scope, "fi", exit.at);
    this.#condition(opposite(after), scope, "if", exit, false, ["then", "else"])
      .forEach((arm, i) => connect(arm, ends[i]));
    return after;
  }

  *#from(port: Port, scope: Scope, { entry, forth, back, exit }: From<Parts>): Work {
    const head = this.#open(port.end, scope, "from", entry.at);
    const [first, again] = this.#condition(opposite(head), scope, "from", entry, true, [
      "",
      "loop",
    ]);
    connect(port, first);
    const middle = yield this.#body(head, scope, forth);
    const [done, more] = this.#condition(middle, scope, "from", exit, false, ["until", "loop"]);
    connect(yield this.#body(more, scope, back), again);
    return this.#extend(done, scope, "until", exit.at);
  }

  *#local(port: Port, outer: Scope, { entry, body, exit }: Local<Parts>): Work {
    const scope = { frame: outer.frame, variables: [entry.variable], outer };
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
    const recursions = this.#recursions, since = this.#writes.now();
    const last = yield inside(this.#extend(port, scope, "", ends[0].at));
    const isSure = this.#writes.ensures(ends, since);
    const isSaved = kind === "local" && this.#recursions > recursions;
    const begin = (port: Port, end: number): void => {
      const binding = ends[end], { variable, value, at } = binding;
      const role: Role = { kind, entry: end === 0, binding };
      if (isSaved) this.#step(port, scope, this.#push(variable, at), PLUMBING);
      if (idle[end]) return;
      if (value.kind === "constant") {
        return this.#step(port, scope, replacement(variable, value, at), role);
      }
      this.#step(port, scope, update(variable, "^", value, at), role);
      // With nil on one side, ^= would not notice that the two values differ.
      const check: Role = kind === "local" ? { ...role, kind: "local check" } : role;
      if (!isSure) this.#step(port, scope, assertion(binary("=", variable, value), at), check);
    };
    begin(port, 0);
    return this.#mirrored(last, scope, ends[1].at, (port) => begin(port, 1));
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
        const { at } = sides[end][i];
        if (!test) arms[i] = this.#extend(port, outer, "case", at);
        else {[arms[i], port] = this.#fork(port, outer, test, at, roleOf("key", end, i), [
            "case",
            "match",
          ]);}
      }
      return arms;
    };
    const arms = choose(port, 0), lasts: Port[] = [];
    for (const [i, { own, body, entry, exit }] of cases.entries()) {
      const inPatterns = variablesIn([entry.pattern, exit.pattern]);
      const variables = own!.map((name) => inPatterns.find((v) => v.name === name)!);
      const scope = { frame: outer.frame, variables, outer }, recursions = this.#recursions;
      const last = yield this.#body(this.#extend(arms[i], scope, "", entry.at), scope, body);
      const spread = (port: Port, end: number): void => {
        const { pattern, at } = sides[end][i], receiving = new Set(variablesOf(pattern));
        for (const variable of variables) {
          const step = this.#recursions > recursions
            ? this.#push(variable, at)
            : !receiving.has(variable.name) && assertion(unary("!", variable), at);
          if (step) this.#step(port, scope, step, { kind: "leftover", variable });
        }
        this.#step(port, scope, replacement(pattern, subject, at), roleOf("case", end, i));
      };
      spread(arms[i], 0);
      lasts.push(this.#mirrored(last, scope, exit.at, (port) => spread(port, 1)));
    }
    const after = this.#open(port.end, outer, "end", at);
    choose(opposite(after), 1).forEach((arm, i) => connect(arm, lasts[i]));
    return after;
  }

  // Calls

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
      const own = isRecursion ? this.#helper(name, "argument") : variable(name);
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
    if (isShared) return this.#jumpInto(port, scope, inner, names, isRecursion);
    if (!call.backward) return yield this.#body(port, scopeOf(inner), callee.body);
    const after = this.#open(port.end, scope, "", call.at);
    connect(port, yield this.#body(opposite(after), scopeOf(inner), callee.body));
    return after;
  }

  /** Moves the arguments into a shared procedure's own parameters, and pushes a return point. */
  #jumpInto(port: Port, scope: Scope, callee: Frame, names: string[], isRecursion: boolean): Port {
    const { procedure, backward, call } = callee, { at } = call!;
    const returns = this.#returns.getOrInsertComputed(
      procedure,
      () => ({ name: this.#fresh(`${procedure.name}_returns`), frames: [] }),
    );
    const number = returns.frames.push(callee) - 1, stack = variable(returns.name);
    const moves = procedure.parameters.map(({ name }, i) => [variable(name), variable(names[i])])
      .filter(([to, from]) => to.name !== from.name);
    // A parameter that is passed on in another position is taken from where it has just been saved.
    const saved = new Set(isRecursion ? moves.map(([to]) => to.name) : []);
    const enter = (port: Port, entry: boolean): Port => {
      for (const name of saved) this.#step(port, scope, this.#push(variable(name), at), PLUMBING);
      for (const [to, from] of moves) {
        const stack = saved.has(from.name) && this.#helper(from.name, "stack");
        const move = stack ? replacement(pair(to, stack), stack, at) : replacement(to, from, at);
        this.#step(port, scope, move, PLUMBING);
      }
      const push = replacement(stack, pair(constant(number), stack), at);
      this.#step(port, scope, push, { kind: "call", entry, callee });
      return port;
    };
    const after = this.#open(port.end, scope, "return", at);
    this.#copies.getOrInsertComputed(
      `${backward} ${procedure.name}`,
      () => ({ frame: { procedure, backward, bound: new Map(), returns }, calls: [] }),
    ).calls.push({ number, ports: [enter(port, true), enter(opposite(after), false)] });
    this.#writes.forget();
    if (isRecursion) this.#recursions++;
    return after;
  }

  /** Leads an end of a shared procedure to its calls, by halving the numbers of their return points. */
  #dispatch(port: Port, { frame, calls }: Copy): void {
    if (calls.length === 1) {
      return connect(
        port,
        calls[0].ports.find(({ end }) => end !== port.end)!,
      );
    }
    const half = calls.length >> 1, top = unary("hd", variable(frame.returns!.name));
    const test = binary("<", top, constant(calls[half].number));
    this.#fork(port, scopeOf(frame), test, frame.procedure.at, PLUMBING, ["calls", "calls"])
      .forEach((arm, i) =>
        this.#dispatch(arm, { frame, calls: i === 0 ? calls.slice(0, half) : calls.slice(half) })
      );
  }

  /** Saves what an outer call of the same procedure keeps in a variable. */
  #push(own: Variable, at?: Place): Step {
    const stack = this.#helper(own.name, "stack");
    return replacement(stack, pair(own, stack), at);
  }

  #helper(name: string, purpose: string): Variable {
    const make = (): Variable => variable(this.#fresh(`${name}_${purpose}`));
    return this.#helpers.getOrInsertComputed(`${name} ${purpose}`, make);
  }

  // Blocks

  #open(end: Port["end"], scope: Scope, word: string, at?: Place): Port {
    const { procedure, backward } = scope.frame;
    const label = `${backward ? "un_" : ""}${procedure.name}${word && `_${word}`}`;
    return this.#chart.open(end, label, siteAt(at, scope, PLUMBING, []));
  }

  /** Goes on in a new block, so that steps can still be added to the old one. */
  #extend(port: Port, scope: Scope, word: string, at?: Place): Port {
    const next = this.#open(port.end, scope, word, at);
    connect(port, opposite(next));
    return next;
  }

  /** Goes on with the inverse of the steps that `begin` adds. */
  #mirrored(port: Port, scope: Scope, at: Place | undefined, begin: (port: Port) => void): Port {
    const next = this.#extend(port, scope, "", at);
    begin(opposite(next));
    return next;
  }

  #step(port: Port, scope: Scope, step: Step, role: Role): void {
    const parts = partsOf(step), own = port.end === "jump" ? step : invertStep(step);
    this.#writes.note(step);
    for (const name of variablesOf(...parts)) this.#used.add(name);
    add(port, { ...own, at: siteAt(step.at, scope, role, parts) });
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
    return this.#fork(port, scope, test, at, { kind, entry, test }, words);
  }

  /** Returns the true and the false arm, whose labels end in these words. */
  #fork(
    port: Port,
    scope: Scope,
    test: Expression,
    at: Place | undefined,
    role: Role,
    words: readonly string[],
  ): Port[] {
    const arms = words.map((word) => this.#open(port.end, scope, word, at));
    for (const name of variablesOf(test)) this.#used.add(name);
    fork(port, test, siteAt(at, scope, role, [test]), arms.map(opposite));
    return arms;
  }
}

function siteAt(
  at: Place | undefined,
  scope: Scope,
  role: Role,
  parts: Expression[],
): Site | undefined {
  return at && new Site(at, scope, scope.frame.backward, role, parts);
}

/** An expression with each parameter replaced by the variable that it stands for. */
function actual<E extends Expression>({ frame: { bound } }: Scope, e: E): E {
  return bound.size === 0 ? e : renamed(e, (name) => bound.get(name) ?? name);
}
