/**
 * A plain evaluator of Janus, which shares only the parser with the engine. Every number is a bigint
 * with its type, and every variable a window on a list of cells.
 */
class Failure extends Error {}

const need = (holds) => {
  if (!holds) throw new Failure();
};
const modulo = (a, b) => (a % b + b) % b;
const magnitude = (n) => n < 0n ? -n : n;
const product = (sizes) => sizes.reduce((a, b) => a * b, 1);

function fraction(a, b) {
  let sum = 0n;
  for (let bit = 30n; bit >= 0n; bit--) {
    if (magnitude(a) >> bit & 1n) sum += magnitude(b) >> 31n - bit;
  }
  return a < 0n || b < 0n ? -sum : sum;
}

function inverse(a, p) {
  let [r, s, x, y] = [p, modulo(a, p), 0n, 1n];
  need(s !== 0n);
  while (s !== 0n) [r, s, x, y] = [s, r % s, y, x - r / s * y];
  return x;
}

function power(a, n, bits) {
  if (n === 0n) return 1n;
  return BigInt.asUintN(Number(bits), power(a * a % 2n ** bits, n / 2n, bits) * (n % 2n ? a : 1n));
}

const OPERATORS = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => (need(b !== 0n), (a - modulo(a, b)) / b),
  "%": (a, b) => (need(b !== 0n), modulo(a, b)),
  "**": (a, b) => (need(b >= 0n), a ** b),
  "*/": fraction,
  "&": (a, b) => a & b,
  "|": (a, b) => a | b,
  "^": (a, b) => a ^ b,
  "<<": (a, b) => (need(b >= 0n), a << b),
  ">>": (a, b) => (need(b >= 0n), a >> b),
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
  "=": (a, b) => a === b,
  "!=": (a, b) => a !== b,
  "&&": (a, b) => a !== 0n && b !== 0n,
  "||": (a, b) => a !== 0n || b !== 0n,
};

const at = ({ cells, offset }) => cells[offset];
const covers = (a, b) =>
  a.cells === b.cells && b.offset >= a.offset && b.offset < a.offset + product(a.sizes);

function show(own) {
  const [size, ...sizes] = own.sizes;
  if (size) {
    const row = (_, i) => show({ ...own, sizes, offset: own.offset + i * product(sizes) });
    return `{${Array.from({ length: size }, row).join(", ")}}`;
  }
  if (own.type !== "stack") return `${at(own)}`;
  return at(own).length > 0 ? `<${at(own).map(({ n }) => n).reverse().join(", ")}]` : "nil";
}

const binding = (name, own) =>
  `${name}${own.sizes.map((size) => `[${size}]`).join("")} = ${show(own)}`;

class Evaluator {
  printed = "";
  /** What the run has exercised. */
  used = new Set();
  #reads = [];
  #active = [];

  constructor(program) {
    this.program = program;
    this.classic = program.dialect === "classic";
  }

  make(n, type) {
    const { bits, prime } = this.program, width = Number(type.slice(1));
    if (this.classic) n = BigInt.asIntN(32, n);
    else if (width) n = (type[0] === "i" ? BigInt.asIntN : BigInt.asUintN)(width, n);
    else if (type === "int") {
      n = bits ? BigInt.asIntN(bits, n) : prime ? modulo(n, BigInt(prime)) : n;
    }
    if (width) this.used.add("fixed widths");
    else if (magnitude(n) >= 2n ** 53n) this.used.add("big numbers");
    return { n, type };
  }

  find({ name, indices }, scope) {
    return indices.reduce((own, index) => {
      const { n } = this.value(index, "int", scope), [size, ...sizes] = own.sizes;
      need(n >= 0 && n < size);
      this.used.add("arrays");
      return { ...own, sizes, offset: own.offset + Number(n) * product(sizes) };
    }, scope.get(name));
  }

  operate(operator, a, b) {
    if (operator === "<<" || operator === ">>") {
      if (!this.classic) return this.make(OPERATORS[operator](a.n, b.n), a.type);
      const inRange = b.n >= 0n && b.n < 32n;
      return this.make(inRange ? OPERATORS[operator](BigInt.asUintN(32, a.n), b.n) : 0n, "int");
    }
    const type = a.type === "literal" ? b.type : a.type, { prime } = this.program;
    const [x, y] = [a, b].map(({ n }) => type === "int" ? n : this.make(n, type).n);
    const width = BigInt(Number(type.slice(1)) || 0);
    if (operator === "**" && width > 0n && y > width) return this.make(power(x, y, width), type);
    const isField = operator === "/" && type === "int" && prime;
    const result = isField ? x * inverse(y, BigInt(prime)) : OPERATORS[operator](x, y);
    if (typeof result === "bigint") return this.make(result, type);
    return this.classic ? this.make(result ? -1n : 0n, type) : result;
  }

  value(e, context, scope) {
    const inner = (part, type = context) => this.value(part, type, scope), own = scope.get(e.name);
    switch (e.kind) {
      case "number":
        return this.make(BigInt(e.value), context);
      case "variable": {
        const cell = this.find(e, scope);
        this.#reads.push(cell);
        return { n: at(cell), type: cell.type };
      }
      case "size":
        return this.make(BigInt(own.sizes[0] ?? at(own).length), context);
      case "empty":
        return at(own).length === 0;
      case "top":
        return at(own).at(-1) ?? need(false);
      case "cast":
        return this.make(inner(e.operand, e.type).n, e.type);
      case "unary": {
        const operand = inner(e.operand);
        if (e.operator === "!") return !operand;
        return this.make(e.operator === "~" ? ~operand.n : -operand.n, context);
      }
    }
    const { operator, left, right } = e, shifts = operator === "<<" || operator === ">>";
    if (operator === "&&" && !this.classic) return inner(left) && inner(right);
    if (operator === "||" && !this.classic) return inner(left) || inner(right);
    return this.operate(operator, inner(left), inner(right, shifts ? "literal" : context));
  }

  test(e, scope) {
    const result = this.value(e, "literal", scope);
    return this.classic ? result.n !== 0n : result;
  }

  create({ type, sizes: written, value }, scope) {
    if (type === "stack") return { type, sizes: [], offset: 0, cells: [[]] };
    const sizes = written.map((size) => Number(this.value(size, "int", scope).n));
    const fill = (part, [size, ...rest]) =>
      size
        ? Array.from({ length: size }, (_, i) => fill(part?.items[i], rest)).flat()
        : [part ? this.value(part, type, scope).n : 0n];
    return { type, sizes, offset: 0, cells: fill(value, sizes) };
  }

  call({ name, args }, backward, scope) {
    const { parameters, body } = this.program.procedures.find((own) => own.name === name);
    const pass = () =>
      args.map((e, i) =>
        e.kind === "variable"
          ? this.find(e, scope)
          : this.create({ ...parameters[i], value: e }, scope)
      );
    const passed = pass();
    if (new Set(passed.map(({ cells }) => cells)).size < args.length) this.used.add("aliasing");
    if (this.#active.includes(name)) this.used.add("recursion");
    if (backward) this.used.add("uncall");
    this.#active.push(name);
    this.run(
      body,
      backward,
      this.classic ? scope : new Map(parameters.map((own, i) => [own.name, passed[i]])),
    );
    this.#active.pop();
    pass().forEach((again, i) =>
      need(
        args[i].kind === "variable"
          ? again.offset === passed[i].offset
          : at(again) === at(passed[i]),
      )
    );
  }

  run(body, backward, scope) {
    for (const s of backward ? body.toReversed() : body) this.statement(s, backward, scope);
  }

  statement(s, backward, scope) {
    const [first, last] = backward ? [s.exit, s.entry] : [s.entry, s.exit];
    const test = (condition) => this.test(condition.test, scope), reads = this.#reads = [];
    switch (s.kind) {
      case "if": {
        const taken = test(first);
        this.run(taken ? s.yes : s.no, backward, scope);
        return need(test(last) === taken);
      }
      case "from":
        for (need(test(first));; need(!test(first))) {
          this.run(s.forth, backward, scope);
          if (test(last)) return;
          this.run(s.back, backward, scope);
        }
      case "iterate": {
        const { name, type } = s.counter, number = (e) => this.value(e, type, scope).n;
        const [start, end] = backward ? [s.end, s.start] : [s.start, s.end];
        const step = backward ? -number(s.step) : number(s.step);
        const own = this.create({ ...s.counter, value: start }, scope);
        for (
          ;
          at(own) !== this.make(number(end) + step, type).n;
          own.cells[0] = this.make(at(own) + step, type).n
        ) {
          this.run(s.body, backward, new Map([...scope, [name, own]]));
        }
        return;
      }
      case "local": {
        const own = this.create(first, scope);
        this.run(s.body, backward, new Map([...scope, [first.name, own]]));
        return need(show(own) === show(this.create(last, scope)));
      }
      case "call":
        return this.call(s, s.backward !== backward, scope);
      case "update": {
        const cell = this.find(s.target, scope), { type } = cell;
        need(this.classic || reads.every(({ cells }) => cells !== cell.cells));
        const operand = this.value(s.value, type, scope);
        need(!reads.some((read) => covers(cell, read)));
        const operator = backward ? { "+": "-", "-": "+", "^": "^" }[s.operator] : s.operator;
        const { n } = this.operate(operator, { n: at(cell), type }, operand);
        need(operator !== "^" || n === (at(cell) ^ operand.n));
        return void (cell.cells[cell.offset] = n);
      }
      case "swap": {
        const a = this.find(s.left, scope), b = this.find(s.right, scope);
        need(!reads.some((read) => covers(a, read) || covers(b, read)));
        need((this.classic || !covers(a, b)) && `${a.sizes}` === `${b.sizes}`);
        const [x, y] = [a, b].map((own) =>
          own.cells.slice(own.offset, own.offset + product(a.sizes))
        );
        a.cells.splice(a.offset, y.length, ...y);
        return void b.cells.splice(b.offset, x.length, ...x);
      }
      case "push":
      case "pop": {
        const items = at(scope.get(s.stack.name)), isPush = (s.kind === "push") !== backward;
        const own = s.item.kind === "variable" && scope.get(s.item.name);
        const item = () => this.value(s.item, "int", scope);
        this.used.add("stacks");
        if (isPush) items.push(item());
        else need(items.length > 0 && (own ? at(own) === 0n : items.pop().n === item().n));
        if (own) own.cells[own.offset] = isPush ? 0n : items.pop().n;
        return;
      }
      case "assert":
        return need(test(s));
      case "error":
        return need(false);
      case "write":
        return void (this.printed += `${show(this.find(s.target, scope))}\n`);
      case "show":
        return void (this.printed += `${
          s.variables.map(({ name }) => binding(name, scope.get(name))).join(", ")
        }\n`);
      case "printf": {
        const shown = s.variables.map(({ name }) => show(scope.get(name)));
        return void (this.printed += `${s.text.replace(/%./g, () => shown.shift())}\n`);
      }
    }
  }
}

/** Runs `main`. `text` is what it prints, and then its variables if it halts. */
export function evaluate(program) {
  const evaluator = new Evaluator(program), scope = new Map(), { used } = evaluator;
  try {
    for (const own of program.variables) scope.set(own.name, evaluator.create(own, scope));
    evaluator.run(program.procedures.find(({ name }) => name === "main").body, false, scope);
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    return { outcome: "failed", text: evaluator.printed, used };
  }
  const store = [...scope.keys()].sort().map((name) => `${binding(name, scope.get(name))}\n`);
  return { outcome: "halted", text: evaluator.printed + store.join(""), used };
}
