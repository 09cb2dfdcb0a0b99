/**
 * The one table of operators. Each is a piece of JavaScript, which the engine writes into its code,
 * and which `evaluate` runs for a checker or a specializer.
 */
import { type Arithmetic, fraction, HELPERS } from "./arithmetic.ts";
import { formOf, LITERAL, numberCode, type Numbers, WORD } from "./numbers.ts";
import type { Dialect, Integer } from "./tree.ts";

/** JavaScript, given variables or numbers as operands. It may use `t`, and all of `Arithmetic`. */
export type Template = (a: string, b: string, type: Numbers) => string;

/** A binary operator. */
export interface Operator {
  /** How tightly it binds in each dialect that has it. */
  readonly rank: Partial<Record<Dialect, number>>;
  /** A `shift` has a count of any type. `logic` takes truths, and stops early unless it is classic. */
  readonly kind: "arithmetic" | "shift" | "comparison" | "logic";
  /** Its code for each form of number. A `word` or `wide` result is then wrapped. */
  readonly code: Readonly<Record<"exact" | "word" | "wide", Template>>;
  /** The member of `Arithmetic` that does the same as its `exact` code, more slowly. */
  readonly helper?: keyof Arithmetic;
  /** The right operands that make it fail: a comparison with 0, and the cause. */
  readonly refuses?: readonly [comparison: string, message: string];
}

const MOST = Number.MAX_SAFE_INTEGER;
const isPlain = (code: string): boolean => /^\(?-?\d+\)?$/.test(code);

/** Tests that operands are plain numbers. They stand inline, so V8 learns each place's own types. */
function plain(...operands: string[]): string {
  return operands.map((x) => isPlain(x) ? "" : `typeof ${x}==="number"&&`).join("");
}

/** Where V8 has seen only 32 bits, the first test costs nothing and spares the others. */
const safe = (code: string): string => `((t=${code})===(t|0)||t<=${MOST}&&t>=${-MOST})`;
const small = (x: string): string => /^\d{1,9}$/.test(x) ? "true" : `(${x}|0)===${x}`;
const infix = (symbol: string): Template => (a, b) => `${a}${symbol}${b}`;

function everywhere(code: Template): Operator["code"] {
  return { exact: code, word: code, wide: code };
}

function additive(symbol: string, helper: "add" | "sub"): Operator {
  const exact: Template = (a, b) => `${plain(a, b)}${safe(a + symbol + b)}?t:${helper}(${a},${b})`;
  const code = { ...everywhere(infix(symbol)), exact };
  return { rank: { current: 5, classic: 4 }, kind: "arithmetic", code, helper };
}

function bitwise(symbol: string, helper: "and" | "or" | "xor", classic: number): Operator {
  const exact: Template = (a, b) =>
    `${plain(a, b)}${small(a)}&&${small(b)}?${a}${symbol}${b}:${helper}(${a},${b})`;
  const code = { ...everywhere(infix(symbol)), exact };
  return { rank: { current: 2, classic }, kind: "arithmetic", code, helper };
}

function comparison(symbol: string): Operator {
  return { rank: { current: 3, classic: 3 }, kind: "comparison", code: everywhere(infix(symbol)) };
}

function logic(symbol: string, classic: number): Operator {
  const code = everywhere((a, b) => `${a}!==0${symbol}${b}!==0`);
  return { rank: { current: 1, classic }, kind: "logic", code };
}

const powMod: Template = (a, b, { bits, prime }) => `powMod(${a},${b},${prime ?? `1n<<${bits}n`})`;

const BY_ZERO = ["===", "division by zero"] as const;
const NEGATIVE_SHIFT = ["<", "a shift by {0}, which is negative"] as const;

/** The binary operators of both dialects. */
export const OPERATORS: ReadonlyMap<string, Operator> = new Map(Object.entries<Operator>({
  "**": {
    rank: { current: 7 },
    kind: "arithmetic",
    refuses: ["<", "the exponent {0} is negative"],
    code: {
      exact: (a, b, type) => type.prime ? `fit(${powMod(a, b, type)})` : `pow(${a},${b})`,
      word: (a, b, type) => `Number(${powMod(a, b, type)})`,
      wide: powMod,
    },
  },
  "*": {
    rank: { current: 6, classic: 5 },
    kind: "arithmetic",
    helper: "mul",
    code: {
      // Adding 0 turns -0 into 0.
      exact: (a, b) => `${plain(a, b)}${safe(`${a}*${b}+0`)}?t:mul(${a},${b})`,
      word: (a, b) => `Math.imul(${a},${b})`,
      wide: infix("*"),
    },
  },
  "/": {
    rank: { current: 6, classic: 5 },
    kind: "arithmetic",
    helper: "div",
    refuses: BY_ZERO,
    code: {
      exact: (a, b, type) =>
        type.prime
          ? `mul(${a},${powMod(b, `${type.prime - 2}`, type)})`
          : `${plain(a, b)}true?Math.floor(${a}/${b})+0:div(${a},${b})`,
      word: (a, b) => `Math.floor(${a}/${b})`,
      wide: (a, b, { signed }) => signed ? `BigInt(div(${a},${b}))` : `${a}/${b}`,
    },
  },
  "%": {
    rank: { current: 6, classic: 5 },
    kind: "arithmetic",
    helper: "mod",
    refuses: BY_ZERO,
    code: {
      exact: (a, b) =>
        `${plain(a, b)}${a}>=0&&${b}>0?${small(a)}&&${small(b)}?(${a}|0)%(${b}|0):` +
        `${a}-Math.floor(${a}/${b})*${b}:mod(${a},${b})`,
      word: (a, b) => `${a}>=0&&${b}>0?${a}%${b}:${a}-Math.floor(${a}/${b})*${b}`,
      wide: (a, b, { signed }) => signed ? `(${a}%${b}+${b})%${b}` : `${a}%${b}`,
    },
  },
  "*/": {
    rank: { classic: 5 },
    kind: "arithmetic",
    code: everywhere((a, b) => `fraction(${a},${b})`),
  },
  "+": additive("+", "add"),
  "-": additive("-", "sub"),
  "<<": {
    rank: { current: 4, classic: 6 },
    kind: "shift",
    helper: "shl",
    refuses: NEGATIVE_SHIFT,
    code: {
      exact: (a, b) => `${plain(a, b)}${b}<31&&${safe(`${a}*(1<<${b})`)}?t:shl(${a},${b})`,
      word: (a, b) => `${b}>=0&&${b}<32?${a}<<${b}:0`,
      wide: (a, b, { bits }) => `${b}<${bits}?${a}<<${wideCount(b)}:0n`,
    },
  },
  ">>": {
    rank: { current: 4, classic: 6 },
    kind: "shift",
    helper: "shr",
    refuses: NEGATIVE_SHIFT,
    code: {
      exact: (a, b) =>
        `${plain(a, b)}${b}<31?${small(a)}?${a}>>${b}:Math.floor(${a}/(1<<${b})):shr(${a},${b})`,
      word: (a, b, type) =>
        type.signed && type !== WORD ? `${a}>>(${b}<32?${b}:31)` : `${b}>=0&&${b}<32?${a}>>>${b}:0`,
      wide: (a, b) => `${a}>>${wideCount(b)}`,
    },
  },
  "<": comparison("<"),
  "<=": comparison("<="),
  ">": comparison(">"),
  ">=": comparison(">="),
  "=": comparison("==="),
  "!=": comparison("!=="),
  "&": bitwise("&", "and", 2),
  "|": bitwise("|", "or", 1),
  "^": bitwise("^", "xor", 1),
  "&&": logic("&&", 2),
  "||": logic("||", 1),
}));

function wideCount(count: string): string {
  return /^\d+$/.test(count) ? `${count}n` : `BigInt(${count})`;
}

/** The type of an expression. */
export type Type = Numbers | "truth";

/** An operator or a conversion, for operands of known types. */
export interface Operation {
  /** Its key in `OPERATORS`, if it has one. */
  readonly symbol?: string;
  /** The types of its one or two operands. */
  readonly takes: readonly Type[];
  /** The type of its result. */
  readonly type: Type;
  /** JavaScript for the result, given variables or numbers. */
  code(a: string, b: string): string;
  /** The same in fewer letters, for code that seldom runs. */
  brief?(a: string, b: string): string;
  /** JavaScript that is true where it fails, and the cause. `{0}` stands for the right operand. */
  readonly refusal?: { when(a: string, b: string): string; readonly message: string };
}

/** Brings a result into its type's range. */
function wrap(code: string, type: Numbers): string {
  const { bits, signed, prime } = type;
  if (prime) return `(t=${code},${OPERATORS.get("%")!.code.exact("t", `${prime}`, LITERAL)})`;
  if (bits === undefined) return code;
  if (bits > 32) return `BigInt.as${signed ? "Int" : "Uint"}N(${bits},${code})`;
  if (bits === 32) return `(${code})${signed ? "|0" : ">>>0"}`;
  return signed ? `(${code})<<${32 - bits}>>${32 - bits}` : `(${code})&${2 ** bits - 1}`;
}

/** A binary operator on a type. A shift's count is a `LITERAL`. */
export function operation(symbol: string, on: Numbers): Operation {
  const { kind, code: forms, helper, refuses } = OPERATORS.get(symbol)!,
    template = forms[formOf(on)];
  const asks = kind === "comparison" || kind === "logic", classic = on === WORD;
  const right = kind === "shift" && !classic ? LITERAL : on;
  return {
    symbol,
    takes: [on, right],
    type: asks && !classic ? "truth" : on,
    code(a, b) {
      const code = template(a, b, on);
      return !asks ? wrap(code, on) : classic ? `${code}?-1:0` : code;
    },
    brief: helper && !on.bits && !on.prime ? (a, b) => `${helper}(${a},${b})` : undefined,
    refusal: refuses && !(classic && kind === "shift")
      ? {
        when: (_, b) => /^[1-9]/.test(b) ? "false" : b + refuses[0] + numberCode(0, right),
        message: refuses[1],
      }
      : undefined,
  };
}

/** What `+=`, `-=` or `^=` does. */
export function updating(symbol: "+" | "-" | "^", on: Numbers): Operation {
  if (symbol !== "^" || !on.prime) return operation(symbol, on);
  const when = (a: string, b: string): string => `xor(${a},${b})>=${on.prime}`;
  const message = `this ^= with {0} leaves the field of ${on.prime}, so it could not be undone`;
  return { ...operation(symbol, on), refusal: { when, message } };
}

/** `!`. */
export const NOT: Operation = { takes: ["truth"], type: "truth", code: (a) => `!${a}` };

/** A value of one type as one of another, wrapped if need be. */
export function conversion(from: Numbers, type: Numbers): Operation {
  const code = (a: string): string => {
    const source = formOf(from), target = formOf(type);
    if (target === "exact") return wrap(source === "wide" ? `fit(${a})` : a, type);
    if (target === "wide") return wrap(source === "wide" ? a : `BigInt(${a})`, type);
    const low = `Number(BigInt.asIntN(32,${a}))`;
    return wrap(source === "word" ? a : `typeof ${a}==="number"?${a}:${low}`, type);
  };
  return { takes: [from], type, code };
}

/** The value of an expression. */
export type Constant = Integer | boolean;

type Evaluator = (helpers: Arithmetic, a: Constant, b?: Constant) => Constant | undefined;
const byOperation = new WeakMap<Operation, Evaluator>(), byCode = new Map<string, Evaluator>();

function evaluator({ takes, type, code, refusal }: Operation): Evaluator {
  const isWide = (own: Type): boolean => own !== "truth" && formOf(own) === "wide";
  const body = [
    `const {${HELPERS}}=helpers;let t;`,
    ...takes.map((own, i) => isWide(own) ? `${"ab"[i]}=BigInt(${"ab"[i]});` : ""),
    refusal ? `if(${refusal.when("a", "b")})return;` : "",
    `return ${isWide(type) ? "fit" : ""}(${code("a", "b")})`,
  ].join("");
  if (!byCode.has(body)) {
    byCode.set(body, new Function("fraction", `return (helpers,a,b)=>{${body}}`)(fraction));
  }
  return byCode.get(body)!;
}

/** The result of an operation on known values, or nothing where its `refusal` holds. */
export function evaluate(
  applied: Operation,
  [a, b]: readonly Constant[],
  helpers: Arithmetic,
): Constant | undefined {
  if (!byOperation.has(applied)) byOperation.set(applied, evaluator(applied));
  return byOperation.get(applied)!(helpers, a, b);
}
