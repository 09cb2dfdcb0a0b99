/** Writes expressions, and finds the storage that they name. */
import type { Place } from "../../kit/mod.ts";
import {
  conversion,
  type Declaration,
  formOf,
  type Integer,
  numberCode,
  type Numbers,
  type Operation,
  operation,
  type Reference,
  type Term,
} from "../syntax/mod.ts";
import type { Code } from "./code.ts";
import type { Binding, Tables } from "./tables.ts";

/** Where a variable, a cell or an array lies. */
export interface Address {
  /** What holds a number or a stack. */
  readonly code: string;
  /** Missing where the variable is a plain slot. */
  readonly buffer?: string;
  readonly index: string;
  /** Those that remain, if it is an array. */
  readonly sizes: readonly string[];
}

/** An address that a statement uses. */
export interface Use extends Address {
  readonly reference: Reference;
  /** The value of each index. */
  readonly indices: readonly string[];
}

export function cellAt(buffer: string, index: string, sizes: readonly string[] = []): Address {
  return { code: `${buffer}[${index}]`, buffer, index, sizes };
}

export function addressOf({ slot, boxed, offset, sizes }: Binding): Address {
  const name = `v${slot}`;
  return boxed || sizes.length > 0 ? cellAt(name, offset, sizes) : { code: name, index: "", sizes };
}

const LOW: Numbers = { name: "the low bits", bits: 32, signed: true };
/** The low bits of their results depend only on the low bits of their operands. */
const MODULAR = ["+", "-", "*", "&", "|", "^", "<<"];

function isUnbounded({ type }: Term): boolean {
  return type !== "truth" && formOf(type) === "exact" && !type.prime;
}

/** The mask, if an unbounded `&` or `%` keeps no more than 32 low bits. */
function maskOf(term: Term & { kind: "apply" }): number | undefined {
  const { symbol } = term.operation, right = term.operands[1];
  if (right?.kind !== "constant" || !isUnbounded(term)) return undefined;
  const mask = Number(right.value) - (symbol === "%" ? 1 : 0);
  const keepsBits = symbol === "&" || (symbol === "%" && (mask & mask + 1) === 0);
  return keepsBits && mask >= 0 && mask < 2 ** 32 ? mask : undefined;
}

export class ExpressionWriter {
  /** The cells that the current statement has read. */
  reads: Use[] = [];

  constructor(
    readonly js: Code,
    readonly tables: Tables,
    readonly bindingOf: (variable: Declaration) => Binding,
  ) {}

  /** JavaScript for a term's value, to be used at once. Its checks are written before it. */
  value(term: Term): string {
    const { js, tables } = this;
    switch (term.kind) {
      case "constant":
        return term.type === "truth"
          ? `${term.value}`
          : numberCode(term.value as Integer, term.type);
      case "cell": {
        const use = this.use(term);
        this.reads.push(use);
        return use.code;
      }
      case "apply": {
        const mask = maskOf(term);
        if (mask !== undefined && js.isHot) return `(${this.#low(term.operands[0])}&${mask})>>>0`;
        const operands = term.operands.map((operand) => this.atom(operand));
        return this.apply(term.operation, operands, term.source.at);
      }
      case "&&":
      case "||": {
        const result = js.copy(this.value(term.operands[0]));
        js.line(`if(${term.kind === "||" ? "!" : ""}${result}){`);
        js.line(`${result}=${this.value(term.operands[1])};}`);
        return result;
      }
      default: {
        const { code, sizes } = addressOf(this.bindingOf(term.variable));
        if (term.kind === "size") return sizes[0] ?? `${code}.length`;
        if (term.kind === "empty") return `${code}.length===0`;
        const message = `${term.variable.name} is empty, so it has no top`;
        js.line(`if(${code}.length===0)${tables.fail(message, term.source.at)}`);
        return `${code}[${code}.length-1]`;
      }
    }
  }

  /** The low 32 bits of an unbounded term. Ciphers and hashes need no more. */
  #low(term: Term): string {
    const symbol = term.kind === "apply" && isUnbounded(term) && term.operation.symbol;
    if (!symbol || !MODULAR.includes(symbol)) {
      return this.js.atom(conversion(term.type as Numbers, LOW).code(this.atom(term), ""));
    }
    const [left, right] = term.operands;
    const operands = [this.#low(left), symbol === "<<" ? this.atom(right) : this.#low(right)];
    return this.js.atom(this.apply(operation(symbol, LOW), operands, term.source.at));
  }

  atom(term: Term): string {
    return this.js.atom(this.value(term));
  }

  apply({ code, brief, refusal }: Operation, [a, b]: readonly string[], at?: Place): string {
    const fails = refusal?.when(a, b) ?? "false";
    if (fails !== "false") this.js.line(`if(${fails})${this.tables.fail(refusal!.message, at, b)}`);
    return (brief && !this.js.isHot ? brief : code)(a, b);
  }

  /** Finds a variable or a part of it, and checks each index. */
  use(reference: Reference): Use {
    const { js } = this, whole = addressOf(this.bindingOf(reference.variable));
    const indices = reference.indices.map((index) => this.atom(index));
    if (indices.length === 0) return { ...whole, reference, indices };
    const { name } = reference.variable, terms = whole.index === "0" ? [] : [whole.index];
    indices.forEach((index, i) => {
      const size = whole.sizes[i], where = whole.sizes.length > 1 ? ` in dimension ${i + 1}` : "";
      if (!(Number(index) < Number(size))) {
        const message = `the index {0} is outside ${name}, whose size${where} is {1}`;
        const failure = this.tables.fail(message, reference.indices[i].source.at, index, size);
        js.line(`if(!(${index}>=0&&${index}<${size}))${failure}`);
      }
      terms.push([index, ...whole.sizes.slice(i + 1)].join("*"));
    });
    const address = cellAt(
      whole.buffer!,
      js.atom(terms.join("+")),
      whole.sizes.slice(indices.length),
    );
    return { ...address, reference, indices };
  }
}
