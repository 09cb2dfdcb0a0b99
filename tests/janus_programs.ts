/** Seeded random programs of Janus, as text. Most halt, and some fail in each way that there is. */
import { randomStream } from "../plugins/kit/mod.ts";

const TYPES = ["i8", "i16", "i32", "i64", "u8", "u16", "u32", "u64"];
const EDGES = [7n, 8n, 15n, 16n, 31n, 32n, 53n, 63n, 64n, 100n];
const MODES = [8, 16, 32, 40, 64, 70].map((bits) => ({ bits }))
  .concat([101, 2147483647].map((prime) => ({ prime })));

class Writer {
  #names = 0;

  constructor(below, { classic, portable, small }) {
    Object.assign(this, { below, classic, portable, small });
    this.options = !classic && this.chance(12) ? this.pick(MODES) : {};
    this.types = classic || this.chance(40) ? ["int"] : ["int", this.pick(TYPES), this.pick(TYPES)];
    this.risk = this.chance(60) ? 0 : 4;
    this.sharing = this.chance(50) ? 15 : 0;
    this.big = this.chance(50) ? 20 : 0;
    // Jana loses track of a cell that is passed and then swapped, pushed or popped.
    this.passesCells = !portable || this.chance(50);
  }

  chance = (percent) => this.below(100) < percent;
  pick = (items) => items[this.below(items.length)];
  several = (count, make) => Array.from({ length: count }, (_, i) => make(i));
  risky = () => this.chance(this.risk);

  variable(kind = this.pick(["number", "number", "number", "array", "stack"]), type = undefined) {
    if (this.classic && kind === "stack") kind = "number";
    const rank = kind !== "array" ? 0 : !this.classic && this.chance(25) ? 2 : 1;
    const sizes = this.several(rank, () => 2 + this.below(3));
    return { name: kind[0] + this.#names++, kind, type: type ?? this.pick(this.types), sizes };
  }

  number() {
    if (!this.chance(this.big)) return `${this.below(13) - 3}`;
    const n = (1n << this.pick(EDGES.slice(0, this.classic ? 5 : 10))) + BigInt(this.below(3) - 1);
    return `${this.chance(30) && !this.classic ? -n : n}`;
  }

  /** A variable, a cell, or with `rank` a row. */
  access({ name, sizes, isParameter }, scope, rank = 0, risky = this.risky()) {
    const others = scope.filter((own) => own.name !== name);
    return name + sizes.slice(rank).map((_, i) => {
      const size = i === 0 && isParameter ? `size(${name})` : isParameter ? 2 : sizes[i];
      if (this.chance(50)) return `[${this.below(risky ? 6 : 2)}]`;
      return `[${this.expression("int", others, 1)}${risky ? "" : ` % ${size}`}]`;
    }).join("");
  }

  #leaf(type, scope, inTest) {
    const own = this.pick(scope);
    if (!own || this.chance(20)) return this.number();
    if (own.kind === "stack") {
      const peeks = type === "int" && own.type === type && this.risky();
      return `${peeks ? "top" : "size"}(${own.name})`;
    }
    if (own.type === type) return this.access(own, scope);
    return inTest && this.portable ? this.number() : `((${type}) ${this.access(own, scope)})`;
  }

  expression(type, scope, depth = 2, inTest = false) {
    if (depth === 0 || this.chance(25)) return this.#leaf(type, scope, inTest);
    const inner = () => this.expression(type, scope, depth - 1, inTest), { classic } = this;
    const more = classic ? ["*/", "&&", "||", "<", "=", ">="] : ["**"];
    const operator = this.pick([..."+ + - - * * / % & | ^ << >> ~".split(" "), ...more]);
    if (operator === "~") return `(${classic ? this.pick(["~", "-"]) : "~"}(${inner()}))`;
    let right = inner();
    // Jana is lazy: but for `/`, an operator fails only once its value is needed, as in a test.
    const risky = (inTest || !this.portable || operator === "/") && this.risky();
    if (operator === "**") right = this.below(4) - risky;
    else if (operator === "<<" || operator === ">>") {
      const count = this.expression("int", scope, 0, true);
      right = this.chance(60) ? this.below(this.big ? 70 : 9) : `(${count} % 9 - ${+risky})`;
    } else if (operator === "/" || operator === "%") {
      if (this.options.prime) right = 1 + this.below(9);
      else if (!risky) right = `(${right}${this.portable ? " & -3" : ""} | 1)`;
    }
    return `(${inner()} ${operator} ${right})`;
  }

  /** Operators without parentheses, so that their ranks matter. */
  chain(type, scope) {
    const leaf = () => this.#leaf(type, scope, false);
    const tail = this.several(
      3,
      () => this.pick(["+ ?", "- ?", "* ?", "& ?", "| ?", "^ ?", "% 7"]),
    );
    return [leaf(), ...tail].join(" ").replaceAll("?", leaf) + this.pick(["", " << 2", " >> 1"]);
  }

  test(scope, depth = 1) {
    if (depth > 0 && this.chance(30)) {
      const [a, b] = this.several(2, () => this.test(scope, depth - 1));
      return this.pick([`${a} && ${b}`, `${a} || ${b}`, this.classic ? a : `!(${a})`]);
    }
    const own = this.pick(scope);
    if (own?.kind === "stack") return `empty(${own.name})`;
    const [a, b] = this.several(2, () => this.expression(own?.type ?? "int", scope, 1, true));
    return `${a} ${this.pick(["<", "<=", ">", ">=", "=", "!="])} ${b}`;
  }

  body(scope, place, depth) {
    return this.several(1 + this.below(depth > 1 && !this.small ? 5 : 2), () => {
      const kinds = ["update", "update", "update", "swap", "stack", "call", "call", "print"];
      const kind = this.pick(depth > 0 ? [...kinds, "if", "if", "loop", "local"] : kinds);
      return this[kind](scope, place, depth - 1) ?? this.update(scope) ?? this.print(scope);
    }).join("\n");
  }

  #free = (scope, fits = () => true) => this.pick(scope.filter((own) => !own.frozen && fits(own)));
  #freeze = (scope, some) =>
    scope.map((own) => some.includes(own) ? { ...own, frozen: true } : own);
  #movable = (own) => !(this.portable && this.passesCells && own.mayBeCell);

  update(scope) {
    const own = this.#free(scope, ({ kind }) => kind !== "stack");
    if (!own) return undefined;
    const reads = own.kind === "array" && !this.classic && this.chance(this.sharing);
    const others = scope.filter((other) => reads || other !== own);
    const value = this.chance(20)
      ? this.chain(own.type, others)
      : this.expression(own.type, others);
    const operator = this.pick(this.options.prime && this.portable ? "+-" : "+-^");
    return `${this.access(own, scope)} ${operator}= ${value}`;
  }

  swap(scope) {
    const a = this.#free(scope, this.#movable), isStack = a?.kind === "stack";
    const b = a && this.#free(
      scope,
      (own) =>
        own.type === a.type && (own.kind === "stack") === isStack && this.#movable(own) &&
        (own !== a || (a.kind === "array" && this.sharing)),
    );
    if (!b) return undefined;
    const isWhole = !this.classic && a !== b && a.sizes.length === b.sizes.length;
    if (isWhole && (`${a.sizes}` === `${b.sizes}` || this.risky()) && this.chance(50)) {
      return `${a.name} <=> ${b.name}`;
    }
    // Jana does not notice an index that reads the very cell which it names.
    const others = scope.filter((own) =>
      own !== a && own !== b && !(this.portable && own.mayBeCell)
    );
    return `${this.access(a, others)} <=> ${this.access(b, others)}`;
  }

  stack(scope) {
    const s = this.#free(scope, ({ kind }) => kind === "stack");
    const fits = (own) => own.kind === "number" && own.type === s.type && this.#movable(own);
    const x = s && this.#free(scope, fits);
    if (!x) return undefined;
    const [push, pop] = ["push", "pop"].map((word) => `${word}(${x.name}, ${s.name})`);
    const others = scope.filter((own) => own !== x && own !== s);
    if (!this.portable && this.chance(20)) {
      const item = `((${s.type}) ${this.expression(s.type, others)}), ${s.name}`;
      return `push(${item})\npop(${item})`;
    }
    if (this.risky()) return pop;
    const refill = `${x.name} += ${this.expression(s.type, others)}`;
    const peek = `${x.name} += top(${s.name})\n${x.name} -= top(${s.name})`;
    return this.pick([push, `${push}\n${refill}`, `${push}\n${peek}\n${pop}`]);
  }

  print(scope) {
    const own = this.pick(scope);
    if (this.risky()) return this.classic ? "error stop" : `assert ${this.test(scope)}`;
    if (this.classic) return `write ${this.access(own, scope)}`;
    const isInt = own.kind === "number" && own.type === "int";
    return this.pick([isInt ? `printf("%d!", ${own.name})` : "skip", `show(${own.name})`]);
  }

  if(scope, place, depth) {
    const asked = this.several(2, () => this.pick(scope)), test = this.test(asked);
    const inner = this.risky() ? scope : this.#freeze(scope, asked);
    const otherwise = this.chance(60) ? `else\n${this.body(inner, place, depth)}\n` : "";
    const exit = this.risky() ? this.test(scope) : test;
    return `if ${test} then\n${this.body(inner, place, depth)}\n${otherwise}fi ${exit}`;
  }

  loop(scope, place, depth) {
    const counter = { ...this.variable("number", "int"), frozen: true }, i = counter.name;
    const body = () => this.body([...scope, counter], place, depth), turns = 1 + this.below(3);
    if (!this.classic && !(this.options.prime && this.portable) && this.chance(50)) {
      const range = this.pick([`0 to ${turns - 1}`, `${2 * turns} by -2 to 2`, "1 to 0"]);
      return `iterate int ${i} = ${range}\n${body()}\nend`;
    }
    const parts = this.chance(50) ? `do\n${body()}\n${i} += 1` : `loop\n${i} += 1\n${body()}`;
    const loop = `from ${i} ${this.risky() ? this.pick([">= 0", "= 1"]) : "= 0"} ${parts}\n` +
      `until ${i} = ${turns}`;
    if (!this.classic) return `local int ${i} = 0\n${loop}\ndelocal int ${i} = ${turns}`;
    this.globals.push(counter);
    return `${loop}\n${i} -= ${turns}`;
  }

  declare(own, scope, isParameter = false) {
    const { name, kind, type, sizes } = own;
    if (kind === "stack") return `stack ${name}`;
    if (isParameter) return `${type} ${name}${"[]".repeat(sizes.length)}`;
    const value = ([size, ...rest]) =>
      size
        ? `{${this.several(1 + this.below(size), () => value(rest)).join(", ")}}`
        : this.expression(type, scope, 1);
    return `${type} ${name}${sizes.map((size) => `[${size}]`).join("")} = ${value(sizes)}`;
  }

  local(scope, place, depth) {
    if (this.classic) return undefined;
    const own = this.variable(
      this.pick(["number", "number", "array", ...this.portable ? [] : ["stack"]]),
    );
    const read = this.several(2, () => this.pick(scope)), declaration = this.declare(own, read);
    const inner = [...this.risky() ? scope : this.#freeze(scope, read), {
      ...own,
      frozen: !this.risky(),
    }];
    return `local ${declaration}\n${this.body(inner, place, depth)}\ndelocal ${declaration}`;
  }

  #argument(parameter, scope, taken) {
    const { kind, type, sizes } = parameter;
    const own = this.#free(scope, (own) => {
      const isPart = own.sizes.length > sizes.length && this.passesCells && kind !== "stack";
      const fits = isPart || (own.kind === kind && own.sizes.length === sizes.length);
      return fits && own.type === type && (!taken.has(own) || this.chance(3 * this.sharing));
    });
    if (own) {
      taken.add(own);
      const indexing = scope.filter(({ frozen }) => frozen || (this.risk && this.chance(30)));
      return this.access(own, indexing, sizes.length, false);
    }
    const isValue = kind === "number" && (parameter.frozen || this.risky());
    return isValue && `${this.expression(type, scope.filter(({ frozen }) => frozen))} + 1`;
  }

  /** A procedure calls later ones freely, and any while its first parameter counts down. */
  call(scope, place) {
    const recurses = place.depth && place.calls++ < 2 && this.chance(70);
    const callee = this.pick(this.procedures.slice(recurses ? 0 : place.index + 1));
    if (!callee) return undefined;
    const taken = new Set(), n = place.depth?.name ?? this.pick(["1", "2", "3"]);
    const args = callee.parameters.map((own) => this.#argument(own, scope, taken));
    if (args.includes(false)) return undefined;
    const inPlace = recurses && (this.classic || this.chance(50));
    const list = `(${[recurses && !inPlace ? `${n} - 1` : n, ...args].join(", ")})`;
    const call = `${this.pick(["call", "uncall"])} ${callee.name}${this.classic ? "" : list}`;
    if (!recurses) return call;
    return `if ${n} > 0 then\n${inPlace ? `${n} -= 1\n${call}\n${n} += 1` : call}\nfi ${n} > 0`;
  }

  program() {
    const { classic } = this, depth = { ...this.variable("number", "int"), frozen: true };
    const variables = [
      ...this.types.flatMap((type) =>
        this.several(this.small ? 1 : 2, () => this.variable("number", type))
      ),
      ...this.several(1 + this.below(3), () => this.variable()),
      ...["array", "stack"].map((kind) => this.variable(kind)),
    ];
    this.globals = [depth, ...variables];
    const parameter = (like, frozen) => ({
      ...like,
      name: `p${this.#names++}`,
      isParameter: true,
      mayBeCell: true,
      frozen,
    });
    this.procedures = this.several(1 + this.below(this.small ? 1 : 3), (i) => ({
      name: `f${i}`,
      parameters: classic ? [] : this.several(
        1 + this.below(4),
        (j) => parameter(this.pick(variables), j > 0 && this.chance(20)),
      ),
    }));
    const job = {
      name: "job",
      parameters: variables.map((own) => ({ ...own, isParameter: true })),
    };
    const texts = [job, ...this.procedures].map(({ name, parameters }, i) => {
      const own = i === 0 ? parameters : [depth, ...parameters];
      const list = `(${own.map((each) => this.declare(each, [], true)).join(", ")})`;
      const place = { index: i - 1, depth: (i > 0 || classic) && depth, calls: 0 };
      const scope = classic ? [depth, ...variables] : own;
      const calls = this.several(
        i === 0 && !this.small ? 2 : 1,
        () => this.call(scope, place) ?? "",
      );
      return `procedure ${name}${classic ? "" : list}\n${this.body(scope, place, 2)}\n${
        calls.join("\n")
      }\n`;
    });
    if (classic) {
      const head = this.globals.map(({ name, sizes }) => name + sizes.map((size) => `[${size}]`));
      const start = variables.map((own) =>
        `${this.access(own, [], 0, false)} += ${this.number()}\n`
      );
      return `${head.join(" ")}\n${texts.join("")}procedure main\n${depth.name} += 2\n${
        start.join("")
      }call job\n`;
    }
    const head = variables.map((own) => `${this.declare(own, [])}\n`).join("");
    const call = `call job(${variables.map(({ name }) => name).join(", ")})`;
    // The engine writes other code for what a loop may repeat.
    const body = this.chance(50) ? call : `iterate int once = 1 to 1\n${call}\nend`;
    return `${texts.join("")}procedure main()\n${head}${body}\n`;
  }
}

/**
 * The program of this number, with the `options` of its language. Its `main` only sets the variables
 * and passes them all to the procedure `job`. A `portable` one avoids the faults of Jana.
 */
export function randomJanus(
  seed,
  index,
  { classic = false, portable = false, small = false } = {},
) {
  const writer = new Writer(randomStream(seed, index), { classic, portable, small });
  return { text: writer.program(), options: writer.options };
}
