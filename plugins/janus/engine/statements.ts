/** Writes statements. Each is one step, and so is each test and each assertion. */
import type { Condition } from "../../statements/mod.ts";
import {
  bodiesIn,
  type Body,
  expandIterate,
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

  body(body: Body): void {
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

  #test(word: string, { test, at }: Condition<Parts>, looking = false): string {
    const { context } = this, { typing, scope, expressions } = context;
    const text = (): string => `${word} ${printExpression(test, typing.program.dialect)}`;
    context.begin({ at, text, parts: [test] }, { looking });
    return expressions.atom(typing.test(test, scope));
  }

  #ask(word: string, condition: Condition<Parts>): string {
    const result = this.#test(word, condition);
    this.context.end(result);
    return result;
  }

  #assert(word: string, condition: Condition<Parts>, wanted: boolean, when: string): void {
    const result = this.#test(word, condition, word === "from" && !wanted);
    const message = `this assertion must be ${wanted} ${when}, but it is ${!wanted}`;
    this.context.failIf(wanted ? `!${result}` : result, message, condition.at);
    this.context.end(result);
  }

  #statement(s: Statement): void {
    const { context } = this,
      { js, variables, typing: { program } } = context,
      { dialect } = program;
    switch (s.kind) {
      case "if":
        return js.branch(this.#ask("if", s.entry), (yes) => {
          this.body(yes ? s.yes : s.no);
          this.#assert("fi", s.exit, yes, `after a test that was ${yes}`);
        }, { yes: this.#isCut(s.yes), no: this.#isCut(s.no) });
      case "from":
        this.#assert("from", s.entry, true, "on entering the loop");
        return js.loop((leaveIf) => {
          this.body(s.forth);
          leaveIf(this.#ask("until", s.exit));
          this.body(s.back);
          this.#assert("from", s.entry, false, "when the loop comes round");
        }, this.#isCut(s.forth) || this.#isCut(s.back));
      case "iterate":
        return this.#statement(expandIterate(s, program));
      case "local":
        context.begin(lineOf("local ", s.entry));
        assign(context, valueOf(context, s.entry));
        variables.bind(s.entry, knownSizes(context, s.entry));
        context.end();
        this.body(s.body);
        context.begin(lineOf("delocal ", s.exit));
        checkEnd(context, s.entry, s.exit);
        variables.unbind();
        return context.end();
      case "call":
        context.begin({ at: s.at, text: () => printCall(s, dialect), parts: s.args }, {
          looking: true,
        });
        context.end();
        return context.plan.routines.calledBy(s)
          ? new CallWriter(context, s).write()
          : js.line(context.plan.tables.fail(`there is no procedure ${s.name}`, s.at));
      default:
        context.begin({ at: s.at, text: () => printStep(s, dialect), parts: partsOf(s) });
        this.#steps.write(s);
        return context.end();
    }
  }
}
