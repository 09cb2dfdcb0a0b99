/** Writes the statements that hold no others. */
import {
  type Access,
  conversion,
  isWhole,
  type Iterate,
  LITERAL,
  numberCode,
  type Numbers,
  printExpression,
  splitFormat,
  type Step,
  updating,
} from "../syntax/mod.ts";
import type { Context } from "./context.ts";
import type { Use } from "./expressions.ts";

type Kind<K> = Step & { kind: K };

export class StepWriter {
  constructor(readonly context: Context) {}

  write(s: Exclude<Step, Iterate>): void {
    const { context } = this, { js, typing, scope, expressions, plan: { tables } } = context;
    switch (s.kind) {
      case "update":
        return this.#update(s as Kind<"update">);
      case "swap":
        return this.#swap(s.left, s.right);
      case "push":
      case "pop":
        return this.#move(s);
      case "assert": {
        const test = expressions.value(typing.test(s.test, scope));
        return context.failIf(`!(${test})`, "this assertion is false", s.at);
      }
      case "error":
        return js.line(tables.fail(`the program reports an error: ${s.text}`, s.at));
      case "read":
        return js.line(`${this.#use(s.target).code}=read();`);
      case "skip":
        return;
      default:
        return js.line(`print(${this.#printed(s as Kind<"print">).join("+")}+"\\n");`);
    }
  }

  #use(access: Access): Use {
    const { typing, scope, expressions } = this.context;
    return expressions.use(typing.reference(access, scope));
  }

  #text(use: Use): string {
    return printExpression(use.reference.source, this.context.typing.program.dialect);
  }

  /** Fails where one of the `reads` lies in what is `changed`, or with `anywhere` in its array. */
  #apart(changed: Use, reads: readonly Use[], anywhere = false): void {
    const { context } = this, { buffer, index, sizes } = changed;
    for (const read of reads) {
      if (!buffer || !context.plan.overlap(changed.reference.variable, read.reference.variable)) {
        continue;
      }
      // Two cells with different constant indices are apart.
      if (!anywhere && sizes.length === 0 && Math.abs(Number(index) - Number(read.index)) > 0) {
        continue;
      }
      const inside = sizes.length > 0
        ? `${read.index}>=${index}&&${read.index}<${index}+${sizes.join("*")}`
        : `${read.index}===${index}`;
      const message = anywhere
        ? `this index reads the array that ${this.#text(changed)} lies in`
        : `this statement changes ${this.#text(changed)}, and also reads it as ` + this.#text(read);
      const test = `${anywhere ? "" : `${inside}&&`}${read.buffer}===${buffer}`;
      context.failIf(test, message, read.reference.source.at);
    }
  }

  #update({ target, operator, value, at }: Kind<"update">): void {
    const { js, typing, scope, expressions, classic } = this.context, use = this.#use(target);
    this.#apart(use, expressions.reads.splice(0), !classic);
    const type = typing.typeOf(use.reference.variable);
    const operand = expressions.atom(typing.value(value, type, scope));
    this.#apart(use, expressions.reads);
    const result = expressions.apply(updating(operator, type), [js.atom(use.code), operand], at);
    js.line(`${use.code}=${result};`);
  }

  #swap(left: Access, right: Access): void {
    const { context } = this, { js, expressions, plan } = context;
    const a = this.#use(left), b = this.#use(right);
    for (const side of [a, b]) this.#apart(side, expressions.reads);
    if (!context.classic && a.buffer && plan.overlap(a.reference.variable, b.reference.variable)) {
      const both = [a, b].map((side) => this.#text(side)).join(" and ");
      const message = `${both} are the same here, and cannot be swapped`;
      context.failIf(`${a.index}===${b.index}&&${a.buffer}===${b.buffer}`, message, right.at);
    }
    if (a.sizes.length === 0) return js.line(`t=${a.code};${a.code}=${b.code};${b.code}=t;`);
    const message = "an array of the size {0} cannot be swapped with one of the size {1}";
    a.sizes.forEach((size, i) =>
      context.failIf(`${size}!==${b.sizes[i]}`, message, right.at, size, b.sizes[i])
    );
    const [x, y] = [a, b].map(({ buffer, index }) => `${buffer}[${index}+i]`),
      count = a.sizes.join("*");
    js.line(`charge(${count});for(let i=0;i<${count};i++){t=${x};${x}=${y};${y}=t}`);
  }

  #move({ kind, item, stack, at }: Kind<"push" | "pop">): void {
    const { context } = this, { js, typing, scope, expressions } = context;
    const items = this.#use(stack).code, held = typing.typeOf(scope.get(stack.name)!);
    const own = isWhole(item) ? this.#use(item) : undefined;
    const type = own ? typing.typeOf(own.reference.variable) : held, zero = numberCode(0, type);
    const convert = (code: string, from: Numbers, to: Numbers): string =>
      js.atom(from === to ? code : conversion(from, to).code(js.atom(code), ""));
    const value = (): string => expressions.atom(typing.value(item, held, scope));
    if (kind === "push") {
      const pushed = own ? convert(own.code, type, held) : value();
      js.line(`if(${items}.push(${pushed})>MOST_CELLS)full();`);
      return own && js.line(`${own.code}=${zero};`);
    }
    if (own) {
      const message = `pop needs ${this.#text(own)} to be 0, but it is {0}`;
      context.failIf(`${own.code}!==${zero}`, message, item.at, own.code);
    }
    context.failIf(`${items}.length===0`, `${stack.name} is empty, so there is nothing to pop`, at);
    const top = js.copy(`${items}.pop()`);
    if (!own) {
      const wanted = value(), message = `the top of ${stack.name} must be {1}, but it is {0}`;
      return context.failIf(`${top}!==${wanted}`, message, item.at, top, wanted);
    }
    const taken = convert(top, held, type);
    if (held === LITERAL) {
      const message = `the top of ${stack.name} is {0}, which does not fit into ${type.name}`;
      context.failIf(`${convert(taken, type, held)}!==${top}`, message, item.at, top);
    }
    js.line(`${own.code}=${taken};`);
  }

  /** The pieces of a line that is printed. */
  #printed(s: Step): string[] {
    const { tables } = this.context.plan;
    const data = (access: Access): string => {
      const { code, buffer, index, sizes, reference } = this.#use(access);
      if (reference.variable.type === "stack") {
        return `cells(${code},0,${code}.length).reverse(),true`;
      }
      return sizes.length > 0 ? `cells(${buffer},${index},${sizes})` : code;
    };
    switch (s.kind) {
      case "write":
        return [data(s.target)];
      case "show": {
        const shown = s.variables.map((x) => `printVariable(${tables.text(x.name)},${data(x)})`);
        return [shown.join('+", "+')];
      }
      case "printf":
        return (s.variables[0] ? splitFormat(s.text) : [s.text]).map((piece, i) =>
          i % 2 === 0 ? tables.text(piece) : `printData(${data(s.variables[i >> 1])})`
        );
      default:
        return [tables.text((s as { text: string }).text)];
    }
  }
}
