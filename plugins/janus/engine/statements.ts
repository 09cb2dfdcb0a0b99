/** Writes statements. Each is one step, and so is each test and each assertion. */
import type { Condition } from "../../statements/mod.ts";
import {
  bodiesIn,
  type Body,
  conversion,
  expandIterate,
  invertStatements,
  type Parts,
  partsOf,
  printCall,
  printExpression,
  printStep,
  type Statement,
} from "../syntax/mod.ts";
import { CallWriter } from "./calls.ts";
import type { Context } from "./context.ts";
import { assign, checkEnd, knownSizes, lineOf, valueOf } from "./declarations.ts";
import { StepWriter } from "./steps.ts";

export class StatementWriter {
  readonly #steps: StepWriter;
  readonly #cuts = new Map<Body, boolean>();

  constructor(readonly context: Context) {
    this.#steps = new StepWriter(context);
  }

  routine(): void {
    const { procedure: { body }, backward } = this.context.routine;
    this.#body(backward ? invertStatements(body) : body);
  }

  #body(body: Body): void {
    for (const statement of body) this.#statement(statement);
  }

  /** Whether statements hold a call that stays in this function. */
  #isCut = (body: Body): boolean => {
    const { routine: { group }, plan } = this.context;
    if (!group.framed) return false;
    if (!this.#cuts.has(body)) {
      const cut = body.some((s) =>
        s.kind === "call"
          ? plan.routines.calledBy(s)?.group === group
          : bodiesIn(s).some(this.#isCut)
      );
      this.#cuts.set(body, cut);
    }
    return this.#cuts.get(body)!;
  };

  #test(word: string, { test, at }: Condition<Parts>): string {
    const { context } = this, { typing, scope, expressions } = context;
    const text = (): string => `${word} ${printExpression(test, typing.program.dialect)}`;
    context.begin({ at, text, parts: [test] });
    return expressions.atom(typing.test(test, scope));
  }

  #ask(word: string, condition: Condition<Parts>): string {
    const result = this.#test(word, condition);
    this.context.end(result);
    return result;
  }

  #assert(word: string, condition: Condition<Parts>, wanted: boolean, when: string): void {
    const result = this.#test(word, condition);
    const message = `this assertion must be ${wanted} ${when}, but it is ${!wanted}`;
    this.context.failIf(wanted ? `!${result}` : result, message, condition.at);
    this.context.end(result);
  }

  /** Wraps the nearest variables again whose values V8 would otherwise keep on the heap. */
  #renewal(): string {
    let code = "", own = this.context.classic ? undefined : this.context.variables.last;
    for (let seen = 0; own && seen < 16; own = own.outer, seen++) {
      const { type, slot, rank, boxed, isStack } = own;
      if (rank > 0 || boxed || isStack || (type.bits ?? 0) < 32) continue;
      code += `v${slot}=${conversion(type, type).code(`v${slot}`, "")};`;
    }
    return code;
  }

  #statement(s: Statement): void {
    const { context } = this,
      { js, variables, typing: { program } } = context,
      { dialect } = program;
    switch (s.kind) {
      case "if":
        return js.branch(this.#ask("if", s.entry), (yes) => {
          this.#body(yes ? s.yes : s.no);
          this.#assert("fi", s.exit, yes, `after a test that was ${yes}`);
        }, { yes: this.#isCut(s.yes), no: this.#isCut(s.no) });
      case "from":
        this.#assert("from", s.entry, true, "on entering the loop");
        return js.loop(
          (leaveIf) => {
            this.#body(s.forth);
            leaveIf(this.#ask("until", s.exit));
            this.#body(s.back);
            this.#assert("from", s.entry, false, "when the loop comes round");
            context.settle(this.#isCut([s]));
          },
          this.#isCut(s.forth) || this.#isCut(s.back),
          this.#renewal(),
        );
      case "iterate":
        return this.#statement(expandIterate(s, program));
      case "local":
        context.begin(lineOf("local ", s.entry));
        assign(context, valueOf(context, s.entry));
        variables.bind(s.entry, knownSizes(context, s.entry));
        context.end();
        this.#body(s.body);
        context.begin(lineOf("delocal ", s.exit));
        checkEnd(context, s.entry, s.exit);
        variables.unbind();
        return context.end();
      case "call":
        context.begin({ at: s.at, text: () => printCall(s, dialect), parts: s.args });
        context.end();
        return context.plan.routines.calledBy(s)
          ? new CallWriter(context, s).write((inner) => new StatementWriter(inner).routine())
          : js.line(context.plan.tables.fail(`there is no procedure ${s.name}`, s.at));
      default:
        context.begin({ at: s.at, text: () => printStep(s, dialect), parts: partsOf(s) });
        this.#steps.write(s);
        return context.end();
    }
  }
}
