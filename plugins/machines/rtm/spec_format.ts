/** Machines as `.spec` stores, in the paper's layout and the flat ones. */
import {
  atBindings,
  type Bindings,
  checkStore,
  type Fault,
  isPair,
  type Limits,
  list,
  type Pair,
  parseBindings,
  type Place,
  printValue,
  type Source,
  type Store,
  unlist,
  type Value,
  VolteError,
  Watch,
} from "../../kit/mod.ts";
import {
  isName,
  joined,
  MOST_FAULTS,
  type Name,
  reject,
  type Rule,
  tapeIn,
  Tokens,
} from "../shared/mod.ts";
import {
  type Action,
  BLANK,
  type Machine,
  type Move,
  MOVES,
  type Original,
  type Tapes,
  tapeVariables,
  widthOf,
} from "./machine.ts";
import { printOriginal, readOriginal } from "./original.ts";
import { printSample, readSample } from "./rtm_format.ts";

const SHAPES =
  "A rule is (q . ((a . b) . r)) or (q . (LEFT . r)); or flat, (q a b … . r) or (q SLASH LEFT … . r).";
/** A store holds one sample, so further ones travel in comments, as does the original. */
const COMMENT = /^[ \t]*\/\/ volte-(tape|original):/gm;

function isMove(value: Value): value is Move {
  return MOVES.includes(value as Move);
}

function readAction(items: readonly Value[]): Action | undefined {
  if (items.length === 1) {
    const [item] = items;
    if (isMove(item)) return { moves: [item] };
    return isPair(item) && isName(item.hd) && isName(item.tl)
      ? { read: [item.hd], write: [item.tl] }
      : undefined;
  }
  if (items.length === 0 || items.length % 2 === 1 || !items.every(isName)) return undefined;
  const [read, write] = [0, 1].map((side) => items.filter((_, i) => i % 2 === side));
  if (!read.includes("SLASH")) return { read, write };
  return read.every((item) => item === "SLASH") && write.every(isMove)
    ? { moves: write }
    : undefined;
}

/** The tapes that a store gives a machine. */
export function readTapes(machine: { tapes: number }, store: Store, limits: Limits): Tapes {
  return tapeVariables(machine).map((name) => {
    const items = tapeIn(store, name, limits);
    if (items.at(-1) === BLANK) {
      throw new VolteError({
        message: `${name} ends in a blank`,
        variable: name,
        hint: "Leave it out: a tape is blank from there on.",
      });
    }
    return items;
  });
}

export function parseSpec(source: Source, limits: Limits): Machine {
  const offsets = new Map<Pair, number>();
  const bindings = parseBindings(source, limits, offsets);
  try {
    return machineIn(source, bindings, offsets, limits);
  } catch (error) {
    throw atBindings(error, bindings);
  }
}

/** `offsets` tells where each list of the store starts. */
function machineIn(
  source: Source,
  { store, places }: Bindings,
  offsets: ReadonlyMap<Pair, number>,
  limits: Limits,
): Machine {
  const top: Place = { source, offset: 0 };
  const finalKey = store.has("End") && !store.has("Final") ? "End" : "Final";
  const bound = (name: string): Value =>
    store.has(name) ? store.get(name)! : reject(
      top,
      `this store is no machine: it lacks ${name}`,
      "A machine has Start, Final (or End) and Rules.",
    );
  const [start, final] = ["Start", finalKey].map((name) => {
    const state = bound(name);
    return isName(state)
      ? state
      : reject(places.get(name)!, `${name} is no state`, "A state is an atom or a number.");
  });
  const { items, tail } = unlist(bound("Rules"));
  if (tail !== null) {
    reject(places.get("Rules")!, `Rules is no list: it ends in ${printValue(tail)}, not nil`);
  }
  const faults: Fault[] = [];
  const rules: Rule<Action>[] = [];
  let layout: Machine["layout"] = "paper";
  const watch = new Watch(limits);
  for (const item of items) {
    if (rules.length % 1024 === 1023) watch.check();
    if (faults.length >= MOST_FAULTS) break;
    const at = isPair(item) ? { source, offset: offsets.get(item)! } : places.get("Rules");
    const { items: [from, ...middle], tail: to } = unlist(item);
    const action = readAction(middle);
    if (middle.length > 1) layout = "flat";
    if (action && isName(from) && isName(to)) rules.push({ from, action, to, at });
    else {
      const message = `${printValue(item, { width: 60 })} is no rule`;
      faults.push({ message, at, hint: SHAPES });
    }
  }
  if (faults.length > 0) throw new VolteError(faults);
  const tapes = rules.length > 0 ? widthOf(rules[0].action) : 1;
  const names = tapeVariables({ tapes });
  checkStore(store, ["Start", finalKey, "Rules", ...names], []);
  const samples = names.some((name) => store.has(name))
    ? [readTapes({ tapes }, store, limits)]
    : [];
  let original: Original | undefined;
  for (const { index: offset, 0: key, 1: kind } of source.text.matchAll(COMMENT)) {
    const line = new Tokens(source, limits, offset + key.length);
    if (kind === "tape") samples.push(readSample(line, tapes));
    else original = readOriginal(line, { source, offset });
    watch.check();
  }
  return { start, final, rules, at: top, tapes, samples, layout, ...original && { original } };
}

/** A rule in the flat layout or, for one tape, in the paper's. */
export function ruleValue({ from, action, to, at }: Rule<Action>, flat: boolean): Value {
  if (!flat) {
    return list([
      from,
      action.moves ? action.moves[0] : { hd: action.read[0], tl: action.write[0] },
    ], to);
  }
  if (action.moves) return list([from, ...action.moves.flatMap((move) => ["SLASH", move])], to);
  if (action.read.includes("SLASH")) {
    throw new VolteError({
      message: "a flat .spec cannot hold the symbol SLASH",
      at,
      hint: "Rename the symbol.",
    });
  }
  return list([from, ...action.read.flatMap((symbol, i) => [symbol, action.write[i]])], to);
}

/** Dotted pairs throughout, so that PEARL reads it too. */
export function printSpec(machine: Machine): string {
  const flat = machine.layout === "flat" || machine.tapes > 1;
  const dotted = (value: Value): string => printValue(value, { dotted: true });
  const tape = (cells: readonly Name[]): string =>
    `${joined(cells, (cell) => `(${dotted(cell)} . `, "")}nil${")".repeat(cells.length)}`;
  const [first, ...more] = machine.samples;
  return [
    `Start = '${dotted(machine.start)}`,
    `${flat ? "End" : "Final"} = '${dotted(machine.final)}`,
    "Rules = '",
    ...machine.rules.map((rule) => `  (${dotted(ruleValue(rule, flat))} .`),
    `  nil${")".repeat(machine.rules.length)}`,
    ...first ? tapeVariables(machine).map((name, i) => `${name} = '${tape(first[i])}`) : [],
    ...[...more.map(printSample), ...printOriginal(machine)].map((line) => `// volte-${line}`),
    "",
  ].join("\n");
}
