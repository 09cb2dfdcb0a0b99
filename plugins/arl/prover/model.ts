/** The static inputs of both sides, for any program: L-inv and L-int, applied to unknown names. */
import {
  equal,
  type Family,
  grouped,
  isPair,
  list,
  nameIn,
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
  listOf,
  rewrite,
  type RuleForms,
  SHAPE,
  unknownName,
  type World,
} from "../symbolic/mod.ts";
import { Unsupported } from "./unsupported.ts";

/** The views of a world that the sides have: int is given p⁻¹, and int⁻¹ is given p. */
export const LEFT = 1, RIGHT = 2;

const MOST_KINDS = 1000;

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

/** A plugin that the proof cannot use, and what it would have to do. */
export function unfit(setup: Setup, slot: Slot, need: string): Unsupported {
  const plugin = nameIn(setup, slot);
  return new Unsupported(`the proof needs ${need}, and ${plugin} does not promise that`);
}

export class Model {
  readonly ruleKinds: readonly RuleKind[];
  readonly kinds: readonly RuleForms[];
  /** The input that lists the rules. */
  readonly ruleList: string;
  /** Some program of the family. */
  readonly example: unknown;
  /** Whether inverting twice gives a program's encoding back. */
  readonly involution: boolean;
  readonly #reverses: boolean;
  /** For each side, the inputs as templates over the ends. `input` replaces the list of rules. */
  readonly #inputs: readonly Store[];

  constructor(readonly setup: Setup, readonly family: Family) {
    const { inversion } = setup["L-inv"], int = setup["L-int"];
    if (!inversion) {
      throw unfit(setup, "L-inv", "an inverter that keeps the order of the rules, or reverses it");
    }
    if (int.ruleList === undefined) {
      throw unfit(setup, "L-int", "an interpreter that takes a plain list of rules");
    }
    this.ruleList = int.ruleList;
    this.#reverses = inversion.reverses;
    this.ruleKinds = Iterator.from(family.kinds()).take(MOST_KINDS + 1).toArray();
    if (this.ruleKinds.length > MOST_KINDS) {
      throw new Unsupported(
        `${family.name} have over ${grouped(MOST_KINDS)} kinds of rule, too many for a proof`,
      );
    }
    const ends = placeholders(family.ends);
    const rules = this.ruleKinds.map((kind) => kind.rule(placeholders(kind.names)));
    const encoded = (ends: readonly Value[], rule: unknown): Store =>
      new Map([...int.encode(family.program(ends, [rule]))].map(([x, v]) => [x, template(v)]));
    const form = (rule: unknown): Value => {
      const listed = encoded(ends, rule).get(this.ruleList);
      if (isPair(listed) && isPair(listed.hd) && listed.tl === null) return listed.hd;
      throw unfit(setup, "L-int", "an interpreter that takes each rule as one pair in a list");
    };
    this.example = family.program(ends, rules.slice(0, 1));
    this.#inputs = [inversion.ends(ends), ends].map((own) => encoded(own, rules[0]));
    this.kinds = rules.map((rule, i) => ({
      ...this.ruleKinds[i],
      forms: [form(inversion.rule(rule)), form(rule)],
    }));
    this.involution = inversion.ends(inversion.ends(ends)).every((end, i) => end === ends[i]) &&
      rules.every((rule) => equal(form(inversion.rule(inversion.rule(rule))), form(rule)));
  }

  /** The names of the static inputs. */
  get given(): string[] {
    return [...this.#inputs[0].keys()];
  }

  /** The static input of one side, for the programs that a world stands for. */
  input(world: World, view: number): Store {
    const ends = world.stores[SHAPE].slice(1);
    const rules = listOf(world, view, view === LEFT && this.#reverses, this.kinds);
    const input = new Map<string, Value>();
    for (const [name, value] of this.#inputs[view - 1]) {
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
    for (const [name, value] of this.#inputs[RIGHT - 1]) {
      if (name !== this.ruleList && !match(value, store.get(name) ?? null, ends)) return undefined;
    }
    let shape: Value = null;
    for (const rule of unlist(store.get(this.ruleList) ?? null).items.reverse()) {
      let names: Value[] = [];
      const kind = this.kinds.findIndex(({ forms }) =>
        match(forms[RIGHT - 1], rule, names = []) && !names.some((name) => refused.includes(name))
      );
      if (kind < 0) return undefined;
      shape = { hd: list([kind, ...names]), tl: shape };
    }
    return shape ? { stores: [[shape, ...ends]], unequal: [], fresh: 0 } : undefined;
  }

  /** A program that a world without stretches stands for. Its names are none of those `taken`. */
  program(world: World, taken: ReadonlySet<Value>): unknown {
    const chosen = new Map<Value, Value>();
    let last = 0;
    const fresh = (): Value => {
      while (taken.has(++last));
      return last;
    };
    const named = (name: Value): Value =>
      isUnknownName(name) ? chosen.getOrInsertComputed(name, fresh) : name;
    const ends = world.stores[SHAPE].slice(1).map(named);
    const rules = itemsOf(world).map((item) => {
      const [first] = this.ruleKinds;
      if (isUnknownRule(item)) return first.rule(Array.from({ length: first.names }, fresh));
      const [kind, ...names] = unlist(item).items;
      return this.ruleKinds[kind as number].rule(names.map(named));
    });
    return this.family.program(ends, rules);
  }
}

/** Whether a value is an instance of a template. It fills in the names that make it so. */
function match(template: Value, value: Value, names: Value[]): boolean {
  if (isUnknownName(template)) {
    return value !== null && !isPair(value) && (names[idOf(template)] ??= value) === value;
  }
  if (!isPair(template) || !isPair(value)) return template === value;
  return match(template.hd, value.hd, names) && match(template.tl, value.tl, names);
}
