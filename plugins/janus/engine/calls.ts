/**
 * Writes calls. Janus passes by reference, but nothing else can reach a variable while it is passed,
 * so most are copied in and out, and stay in V8's registers.
 */
import {
  type Call,
  type Declaration,
  type Expression,
  namesIn,
  printExpression,
  type Term,
} from "../syntax/mod.ts";
import { Context, Variables } from "./context.ts";
import { type Address, cellAt } from "./expressions.ts";
import type { Routine } from "./groups.ts";

/** How many saved slots and return points one function may hold. V8's arrays end soon after. */
const DEEPEST = 2 ** 26;

/** A callee of so many statements is inlined, until the function would be too long to optimize. */
const SMALL = 24, MOST_INLINED = 120;

export class CallWriter {
  readonly #callee: Routine;
  /** The first free slot. What must outlast the call is held in further slots. */
  #top: number;
  readonly #args: string[] = [];
  readonly #copies: string[] = [];
  readonly #checks: (() => void)[] = [];
  readonly #boxes = new Map<string, string>();
  /** The variables that the call may change. */
  readonly #changed: Declaration[];

  constructor(readonly context: Context, readonly call: Call) {
    const { plan, scope, variables, typing } = context;
    this.#callee = plan.routines.calledBy(call)!;
    this.#top = variables.top;
    this.#changed = call.args.flatMap((e, i) =>
      e.kind === "variable" && typing.survey.written.has(this.#callee.procedure.parameters[i])
        ? scope.get(e.name)!
        : []
    );
  }

  /** `inline` can write the callee in place. It is missing for the call that starts a run. */
  write(inline?: (context: Context) => void): void {
    const { js, routine } = this.context, { procedure, group, size } = this.#callee;
    this.call.args.forEach((argument, i) => this.#pass(argument, procedure.parameters[i]));
    const isInlined = inline && js.isHot && size <= SMALL && js.inlined < MOST_INLINED;
    if (inline) this.context.settle(!isInlined);
    if (!isInlined) this.#callee.runs += js.runs;
    if (isInlined) this.#inline(inline);
    else if (group === routine.group) this.#jump();
    else this.#invoke();
    this.#copies.forEach((copy) => js.line(copy));
    this.#checks.forEach((check) => check());
  }

  #hold(code: string): string {
    const { js } = this.context, slot = js.slot(this.#top++);
    js.line(`${slot}=${code};`);
    return slot;
  }

  #mayChange(e: Expression): boolean {
    const { plan, scope } = this.context;
    return namesIn([e]).some((name) =>
      this.#changed.some((changed) => plan.overlap(changed, scope.get(name)!))
    );
  }

  /** An argument that is no variable, and each index, must have the same value after the call. */
  #keeps(term: Term, held: string, message: string): void {
    const { context } = this, text = printExpression(term.source, "current");
    this.#checks.push(() => {
      const now = context.expressions.atom(term);
      context.failIf(`${held}!==${now}`, message.replace("…", text), term.source.at, held, now);
    });
  }

  #address(argument: Expression, parameter: Declaration): Address {
    const { typing, scope, expressions } = this.context;
    if (argument.kind !== "variable") {
      const term = typing.value(argument, typing.typeOf(parameter), scope);
      const held = this.#hold(expressions.value(term));
      if (typing.survey.written.has(parameter) || this.#mayChange(argument)) {
        this.#keeps(term, held, `${parameter.name} comes back as {0}, but the argument … is {1}`);
      }
      return { code: held, index: "", sizes: [] };
    }
    const use = expressions.use(typing.reference(argument, scope));
    use.reference.indices.forEach((term, i) => {
      if (!this.#mayChange(term.source)) return;
      this.#keeps(term, this.#hold(use.indices[i]), "the call changes the index … from {0} to {1}");
    });
    return use.indices.length > 0 ? cellAt(use.buffer!, this.#hold(use.index), use.sizes) : use;
  }

  #pass(argument: Expression, parameter: Declaration): void {
    const { plan, typing } = this.context;
    const { code, buffer, index, sizes } = this.#address(argument, parameter);
    if (buffer && (sizes.length > 0 || plan.isBoxed(parameter))) {
      this.#args.push(buffer, index, ...sizes);
    } else if (plan.isBoxed(parameter)) {
      if (!this.#boxes.has(code)) this.#boxes.set(code, this.#hold(`[${code}]`));
      this.#args.push(this.#boxes.get(code)!, "0");
      this.#copies.push(`${code}=${this.#boxes.get(code)}[0];`);
    } else {
      const slot = buffer ? this.#hold(code) : code;
      this.#args.push(slot);
      if (buffer && typing.survey.written.has(parameter)) this.#copies.push(`${code}=${slot};`);
    }
  }

  /** V8 would put each result beyond 32 bits on the heap, even where it inlines a call itself. */
  #inline(write: (context: Context) => void): void {
    const { js, plan, site, classic } = this.context,
      { procedure } = this.#callee,
      base = this.#top;
    const variables = classic ? this.context.variables : new Variables(plan, base);
    procedure.parameters.forEach((parameter) => variables.bind(parameter));
    this.#args.forEach((argument) => this.#hold(argument));
    js.inlined += this.#callee.size;
    write(new Context(plan, js, this.#callee, variables, site));
    js.flush();
    js.line(`c=${site};`);
    for (const slot of plan.outputs(procedure)) js.line(`${this.#args[slot]}=v${base + slot};`);
  }

  /** The first result is returned, and the others come in `r1`, `r2`, …. */
  #invoke(): void {
    const { js, plan } = this.context, { group, rank, procedure } = this.#callee;
    const [first, ...more] = plan.outputs(procedure).map((slot) => this.#args[slot]);
    const call = `${group.name}(${[...group.framed ? [2 * rank] : [], ...this.#args]})`;
    js.line(`F=f;${first ? `${first}=` : ""}${call};f=F|0;`);
    more.forEach((slot, i) => js.line(`${slot}=r${i + 1};`));
  }

  /** Caller and callee use the same slots. Those that are passed come back, so they are not saved. */
  #jump(): void {
    const { js, site, classic } = this.context, back = js.label();
    const passed = new Map(this.#args.map((argument, i) => [argument, js.slot(i)]));
    const own = Array.from({ length: classic ? 0 : this.#top }, (_, i) => `v${i}`);
    const saved = own.filter((slot) => !passed.has(slot));
    const move = (pairs: string[][], between: string[] = []): void => {
      const held = pairs.filter(([to, from]) => to !== from).map((
        [to, from],
      ) => [to, js.copy(from)]);
      js.line([...between, ...held.map(([to, from]) => `${to}=${from};`)].join(""));
    };
    js.returns[back] = [site, saved.length];
    js.line(
      `if(sp>${DEEPEST})deep();${[...saved, back].map((item) => `S[sp++]=${item};`).join("")}`,
    );
    move(this.#args.map((argument, i) => [`v${i}`, argument]));
    js.begin(back, 2 * this.#callee.rank);
    js.line(`c=${site};`);
    move(
      own.filter((slot) => passed.has(slot)).map((slot) => [slot, passed.get(slot)!]),
      saved.toReversed().map((slot) => `${slot}=S[--sp];`),
    );
  }
}
