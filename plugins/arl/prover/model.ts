/** The static inputs of both sides, for any program: L-inv and L-int, applied to unknown names. */
import {
  equal,
  type Family,
  grouped,
  isPair,
  list,
  nameIn,
  nounsOf,
  programOfOne,
  type RuleKind,
  type Setup,
  type Slot,
  type Store,
  unlist,
  type Value,
} from "../../kit/mod.ts";
import {
  idOf,
  instance,
  isUnknownName,
  isUnknownRule,
  itemsOf,
  LEFT,
  listOf,
  namesFor,
  rewrite,
  RIGHT,
  type RuleForms,
  SHAPE,
  sortOfName,
  unequalIn,
  unknownName,
  unknownStretch,
  type World,
} from "../symbolic/mod.ts";
import { Unsupported } from "./unsupported.ts";

export const MOST_KINDS = 1000;

/** Names that no plugin treats specially. In what it makes of them, they mark where names go. */
export function placeholders(count: number, first = 0): string[] {
  return Array.from({ length: count }, (_, i) => `\0${first + i}`);
}

export function isPlaceholder(value: Value): value is string {
  return typeof value === "string" && value[0] === "\0";
}

function template(value: Value): Value {
  return rewrite(value, (part) => isPlaceholder(part) ? unknownName(+part.slice(1)) : part);
}

export function same(a: Store, b: Store): boolean {
  return a.size === b.size && [...a].every(([name, v]) => b.has(name) && equal(v, b.get(name)!));
}

/** A plugin that the proof cannot use, and what it would have to do. */
export function unfit(setup: Setup, slot: Slot, need: string): Unsupported {
  const plugin = nameIn(setup, slot);
  return new Unsupported(`the proof needs ${need}, and ${plugin} does not promise that`);
}

/** The kinds of a family, if they are few enough. */
export function kindsOf(family: Family): RuleKind[] {
  const kinds = Iterator.from(family.kinds()).take(MOST_KINDS + 1).toArray();
  if (kinds.length <= MOST_KINDS) return kinds;
  const many = `over ${grouped(MOST_KINDS)} kinds of ${nounsOf(family).part}`;
  throw new Unsupported(`${family.name} have ${many}, too many for a proof`);
}

/** How a family's programs and their inverses are written as static inputs. */
export interface Encoding {
  /** The input that lists the rules. */
  readonly ruleList: string;
  readonly kinds: readonly (RuleKind & RuleForms)[];
  /** For each side, the inputs as templates over the ends. `input` replaces the list of rules. */
  readonly inputs: readonly Store[];
  /** Whether the inverse lists its rules from last to first. */
  readonly reverses: boolean;
  /** Whether each inverse is in the family too, and inverting it gives the program's encoding back. */
  readonly involution: boolean;
}

/** The encoding that L-inv and L-int declare. */
export function declaredEncoding(setup: Setup, family: Family): Encoding {
  const { inversion } = setup["L-inv"], int = setup["L-int"], { ruleList } = int;
  if (!inversion) {
    throw unfit(setup, "L-inv", "an inverter that keeps the order of the rules, or reverses it");
  }
  if (ruleList === undefined) {
    throw unfit(setup, "L-int", "an interpreter that takes a plain list of rules");
  }
  const kinds = kindsOf(family), ends = placeholders(family.ends);
  const rules = kinds.map((kind) => kind.rule(placeholders(kind.names)));
  const encoded = (ends: readonly Value[], rule: unknown): Store =>
    new Map([...int.encode(family.program(ends, [rule]))].map(([x, v]) => [x, template(v)]));
  const form = (rule: unknown): Value => {
    const listed = encoded(ends, rule).get(ruleList);
    if (isPair(listed) && isPair(listed.hd) && listed.tl === null) return listed.hd;
    throw unfit(setup, "L-int", "an interpreter that takes each rule as one pair in a list");
  };
  return {
    ruleList,
    inputs: [inversion.ends(ends), ends].map((own) => encoded(own, rules[0])),
    kinds: kinds.map((kind, i) => ({
      name: kind.name,
      names: kind.names,
      apart: kind.apart,
      rule: (names) => kind.rule(names),
      forms: [form(inversion.rule(rules[i])), form(rules[i])],
    })),
    reverses: inversion.reverses,
    involution: inversion.ends(inversion.ends(ends)).every((end, i) => end === ends[i]) &&
      rules.every((rule) => equal(form(inversion.rule(inversion.rule(rule))), form(rule))),
  };
}

/** Gives each unknown name a value of its own, which is none of those `taken`. */
export function namer(taken: ReadonlySet<Value>): (name: Value) => Value {
  const chosen = new Map<Value, Value>();
  let last = 0;
  const fresh = (unknown: Value): Value => {
    for (;;) {
      const name = sortOfName(unknown) === "atom" ? `name${++last}` : ++last;
      if (!taken.has(name)) return name;
    }
  };
  return (name) => isUnknownName(name) ? chosen.getOrInsertComputed(name, fresh) : name;
}

export class Model {
  readonly kinds: Encoding["kinds"];
  readonly ruleList: string;
  /** Some program of the family. */
  readonly example: unknown;

  constructor(readonly setup: Setup, readonly family: Family, readonly encoding: Encoding) {
    const [first] = this.kinds = encoding.kinds;
    this.ruleList = encoding.ruleList;
    this.example = programOfOne(
      family,
      first,
      placeholders(first.names),
      placeholders(family.ends),
    );
  }

  /** The lists of items that together stand for all programs. */
  get lists(): Value[][] {
    return [[unknownStretch(0, SHAPE, false)], ...this.family.listing?.empty ? [[]] : []];
  }

  /** Whether some rule is no pair. */
  get bare(): boolean {
    return this.kinds.some(({ forms }) => !forms.every(isPair));
  }

  /** The names of the static inputs. */
  get given(): string[] {
    return [...this.encoding.inputs[0].keys()];
  }

  /** The static input of one side, for the programs that a world stands for. */
  input(world: World, view: number): Store {
    const ends = world.stores[SHAPE].slice(1);
    const rules = listOf(world, view, view === LEFT && this.encoding.reverses, this.kinds);
    const input = new Map<string, Value>();
    for (const [name, value] of this.encoding.inputs[view - 1]) {
      input.set(name, name === this.ruleList ? rules : instance(value, ends));
    }
    return input;
  }

  /** The world of one program: so many rules of the first kind, each leading to the next. */
  chain(length: number): World {
    const rules = Array.from(
      { length },
      (_, i) => list([0, ...placeholders(this.kinds[0].names, i)]),
    );
    const ends = Array.from({ length: this.family.ends }, (_, i) => placeholders(1, i * length)[0]);
    return { stores: [[list(rules), ...ends]], unequal: [], fresh: 0 };
  }

  /** The world of the one program that has this encoding and no `refused` name, if any. */
  decode(store: Store, refused: readonly Value[]): World | undefined {
    const ends: Value[] = [];
    for (const [name, value] of this.encoding.inputs[RIGHT - 1]) {
      if (name !== this.ruleList && !match(value, store.get(name) ?? null, ends)) return undefined;
    }
    let shape: Value = null;
    for (const rule of unlist(store.get(this.ruleList) ?? null).items.reverse()) {
      let names: Value[] = [];
      const kind = this.kinds.findIndex((kind) =>
        match(kind.forms[RIGHT - 1], rule, names = []) &&
        !names.some((name) => refused.includes(name)) && unequalIn(kind, names).every(([a, b]) =>
          a !== b
        )
      );
      if (kind < 0) return undefined;
      shape = { hd: list([kind, ...names]), tl: shape };
    }
    return shape || this.family.listing?.empty
      ? { stores: [[shape, ...ends]], unequal: [], fresh: 0 }
      : undefined;
  }

  /** A program that a world without stretches stands for. Its names are none of those `taken`. */
  program(world: World, taken: ReadonlySet<Value>): unknown {
    const named = namer(taken), ends = world.stores[SHAPE].slice(1).map(named);
    const rules = itemsOf(world).map((item, i) => {
      const [first] = this.kinds;
      const [kind, ...names] = isUnknownRule(item)
        ? [0, ...namesFor(first, world.fresh + i * first.names)]
        : unlist(item).items;
      return this.kinds[kind as number].rule(names.map(named));
    });
    return this.family.program(ends, rules);
  }
}

/** Whether a value is an instance of a template. It fills in the names that make it so. */
export function match(template: Value, value: Value, names: Value[]): boolean {
  if (isUnknownName(template)) {
    const sort = sortOfName(template);
    return value !== null && !isPair(value) && (!sort || sort === sortOfName(value)) &&
      (names[idOf(template)] ??= value) === value;
  }
  if (!isPair(template) || !isPair(value)) return template === value;
  return match(template.hd, value.hd, names) && match(template.tl, value.tl, names);
}
