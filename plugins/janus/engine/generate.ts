/** Generates the JavaScript of a whole program, for running, for tracing and for `compile`. */
import { VolteError } from "../../kit/mod.ts";
import {
  type Declaration,
  describe,
  formOf,
  HELPERS,
  missingEntry,
  type Procedure,
  type Program,
  rangeOf,
  scopeOf,
  Typing,
  variable,
} from "../syntax/mod.ts";
import { CallWriter } from "./calls.ts";
import { Code } from "./code.ts";
import { Context, Plan, Variables } from "./context.ts";
import { assign, checkEnd, knownSizes, lineOf, valueOf } from "./declarations.ts";
import { type Group, Routines } from "./groups.ts";
import type { Compiled } from "./machine.ts";
import type { Input } from "./slots.ts";
import { StatementWriter } from "./statements.ts";
import { bufferOf, Tables } from "./tables.ts";

export interface Generated {
  /** The body of a `Build`, whose parameter is `machine`. */
  readonly source: string;
  readonly compiled: Compiled;
  readonly tables: Tables;
}

const MACHINE = `${HELPERS},fraction,printData,printVariable,charge,allocate,T,MOST_CELLS,` +
  "tick,fail,full,deep,cells,same,print,read,trace,caught,unwound";

function numbered(prefix: string, from: number, to: number): string[] {
  return Array.from({ length: to - from }, (_, i) => prefix + (from + i));
}

class Generator {
  readonly #plan: Plan;
  readonly #inputs: Input[] = [];
  /** The variables that a run starts with. In the classic dialect, all functions see them. */
  readonly #outermost: Variables;
  readonly #classic: boolean;
  /** Whether the entry is the current dialect's `main`, whose variables are its own. */
  readonly #isMain: boolean;

  constructor(typing: Typing, readonly entry: Procedure, tracing: boolean) {
    this.#plan = new Plan(typing, new Routines(typing.survey, entry), new Tables(), tracing);
    this.#outermost = new Variables(this.#plan);
    this.#classic = typing.program.dialect === "classic";
    this.#isMain = !this.#classic && entry.name === "main";
  }

  generate(): Generated {
    const plan = this.#plan, { tables } = plan, start = this.#start();
    const functions = plan.routines.groups.map((group) => this.#group(group));
    const globals = this.#classic ? numbered("v", 0, this.#outermost.top) : [];
    const source = [
      `"use strict";const{${MACHINE}}=machine;`,
      `var ${["F=0", ...numbered("r", 0, plan.results), ...globals]};`,
      `const globals=()=>[${globals}];`,
      ...functions,
      `return ${start};`,
    ].join("\n");
    const compiled = { inputs: this.#inputs, texts: tables.texts, pending: tables.pending };
    return { source, compiled, tables };
  }

  /** A function that begins with `head`, and whose further parameters are `taken` slots. */
  #function(head: string, taken: number, context: Context, body: string, thrown = "e"): string {
    const { js } = context, slots = this.#classic ? 0 : Math.max(js.slots, taken);
    const locals = ["c=0", "f=F|0", "sp=1", ...js.temporaries, ...numbered("v", taken, slots)];
    return `function ${head}${numbered("v", 0, taken)}){let ${locals};try{\n${body}\n}catch(e){` +
      `caught(e,c,f,${context.slots(slots)});throw ${thrown}}}`;
  }

  /** Takes or makes the variables, runs the entry, and returns all slots. Its site is 0. */
  #start(): string {
    const plan = this.#plan, { entry } = this, js = new Code(), variables = this.#outermost;
    const group: Group = { name: "start", members: [], framed: false };
    const routine = { procedure: entry, backward: false, group, rank: 0, size: Infinity, runs: 1 };
    const context = new Context(plan, js, routine, variables), { inputs } = plan.typing.survey;
    js.line("f=machine.fuel|0;");
    context.begin({ at: entry.at, text: () => "", parts: [] }, 0);
    inputs.forEach((declared) => this.#input(context, declared));
    js.line(`c=${context.site = 0};`);
    context.end();
    const args = entry.parameters.map(({ name }) => variable(name));
    if (this.#isMain) this.#invokeMain(context);
    else new CallWriter(context, { kind: "call", backward: false, name: entry.name, args }).write();
    js.flush();
    js.line(`machine.fuel=f;return ${context.slots(variables.top)};`);
    return this.#function("(I,", 0, context, `${js}`);
  }

  #invokeMain(context: Context): void {
    new StatementWriter(context).routine();
    for (const declared of context.typing.program.variables.toReversed()) {
      if (declared.mode !== "ancilla") continue;
      context.begin(lineOf("ancilla ", declared), 0);
      checkEnd(context, declared, declared);
    }
  }

  #input(context: Context, declared: Declaration): void {
    const { js, variables, typing } = context, given = `I[${this.#inputs.length}]`;
    const isParameter = this.entry.parameters.length > 0;
    const scope = isParameter ? scopeOf(this.entry.parameters) : context.scope;
    const sizes = knownSizes({ typing, scope }, declared);
    const required = isParameter && sizes.includes(null), first = variables.top;
    context.begin(lineOf("", declared), 0);
    js.line(`if(!${given}){`);
    if (!required) assign(context, valueOf(context, declared));
    const { slot, rank, isStack, type } = variables.bind(declared, sizes);
    const slots = numbered("v", first, variables.top);
    js.slot(variables.top - 1);
    js.line(`}else{${slots.map((own, i) => `${own}=${given}[${i}];`).join("")}}`);
    this.#inputs.push({
      name: declared.name,
      what: rank > 0 || isStack ? describe(declared) : "a number",
      slot,
      rank,
      boxed: false,
      isStack,
      sizes,
      range: rangeOf(type)?.map(String),
      isWide: formOf(type) === "wide",
      buffer: bufferOf(type),
      required,
    });
  }

  /** In a framed function, member `n` starts at the case `2n`, and leaves the function at `2n + 1`. */
  #group({ name, members, framed }: Group): string {
    const plan = this.#plan, js = new Code(2 * members.length);
    let taken = 0, context: Context | undefined;
    for (const routine of members) {
      const { procedure, rank } = routine;
      if (routine.runs === 0) continue;
      js.runs = routine.runs;
      const variables = this.#classic ? this.#outermost : new Variables(plan);
      procedure.parameters.forEach((parameter) => variables.bind(parameter));
      if (!this.#classic) taken = Math.max(taken, variables.top);
      context = new Context(plan, js, routine, variables);
      if (framed) js.begin(2 * rank);
      new StatementWriter(context).routine();
      js.flush();
      if (framed) js.begin(2 * rank + 1, "return");
      const [first = "", ...more] = plan.outputs(procedure).map((slot) => `v${slot}`);
      js.line(`F=f;${more.map((slot, i) => `r${i + 1}=${slot};`).join("")}return ${first};`);
    }
    if (!context) return "";
    if (!framed) return this.#function(`${name}(`, taken, context, `${js}`);
    const loop = `const S=${name}S;S[0]=pc+1;${js}`;
    const thrown = `unwound(e,${name}S,sp,${JSON.stringify(js.returns)})`;
    return `const ${name}S=[null];${this.#function(`${name}(pc,`, taken, context, loop, thrown)}`;
  }
}

/** The code of a well-formed program. With `tracing`, it tells the machine of each step. */
export function generate(program: Program, tracing = false): Generated {
  const typing = new Typing(program), entry = typing.survey.procedures.get(program.entry);
  if (!entry) throw new VolteError(missingEntry(program));
  return new Generator(typing, entry, tracing).generate();
}
