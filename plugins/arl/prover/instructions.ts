/**
 * Finds the inverse of each kind of instruction, by running the inverter on it alone. Each way through
 * the inverter makes a kind of its own. Whether longer lists are treated alike is shown afterwards.
 */
import {
  equal,
  type Family,
  grouped,
  isPair,
  list,
  type Listing,
  type Obstacle,
  printValue,
  type RuleKind,
  type Store,
  type Value,
} from "../../kit/mod.ts";
import {
  contains,
  type Inequality,
  instance,
  isTooLarge,
  isUnknown,
  MOST_PAIRS,
  namesFor,
  rewrite,
  SHAPE,
} from "../symbolic/mod.ts";
import type { InverterRun, Stop } from "./inverter.ts";
import { type Encoding, kindsOf, match, MOST_KINDS, namer, same } from "./model.ts";
import { smallConstants } from "./side.ts";
import { Unsupported } from "./unsupported.ts";

function templateOf(kind: RuleKind): Value {
  return kind.rule(namesFor(kind, 0)) as Value;
}

/** One way through the inverter, for a list of one instruction. */
interface Way {
  readonly stop: Stop;
  /** The value that was `noted`, with what has become known of its names. */
  readonly noted: Value;
  /** The instruction that came out, if the run returned just one. */
  readonly inverse?: Value;
  /** The other variables that came out, and nil for the list. */
  readonly others: Store;
}

function* ways(
  run: InverterRun,
  { variable, fixed }: Listing,
  [instruction, noted]: readonly Value[],
  unequal: readonly Inequality[] = [],
): Generator<Way> {
  // Only questions about names arise, and those need no fresh unknown.
  const world = { stores: [[noted]], unequal, fresh: 0 };
  const start = run.start(world, new Map(fixed).set(variable, list([instruction])));
  for (const stop of run.stops(start, [])) {
    const output = run.output(stop.world), all = output.get(variable);
    const isOne = stop.end.kind === "exit" && isPair(all) && all.hd !== null && all.tl === null;
    yield {
      stop,
      noted: stop.world.stores[SHAPE][0],
      inverse: isOne ? all.hd : undefined,
      others: new Map(output).set(variable, null),
    };
  }
}

function obstacle(run: InverterRun, family: Family, { stop, noted }: Way, doing: string): Obstacle {
  const taken = [...smallConstants(run.program), ...stop.world.unequal.flat()];
  const instruction = rewrite(noted, namer(new Set(taken)));
  const [fault] = run.gap(stop, doing).faults, text = printValue(instruction, { width: 60 });
  return {
    faults: [{ ...fault, message: `${fault.message}, for the one instruction ${text}` }],
    suspects: [family.program([], [instruction])],
  };
}

/** The encoding that the inverter has if it takes each instruction alone, and reverses their order. */
export function observedEncoding(run: InverterRun, family: Family): Encoding | Obstacle {
  const listing = family.listing!, declared = kindsOf(family), forms = declared.map(templateOf);
  if ([...forms, ...listing.fixed.values()].some(isTooLarge)) {
    const large = `a part of over ${grouped(MOST_PAIRS)} pairs`;
    throw new Unsupported(`a program has ${large}, which is too large for a proof`);
  }
  if (forms.includes(null)) throw new Unsupported("the proof does not cover nil as an instruction");
  const own = new Map(listing.fixed).set(listing.variable, null);
  const kinds: Encoding["kinds"][number][] = [];
  let inverted: Store | undefined;
  for (const [i, kind] of declared.entries()) {
    for (const way of ways(run, listing, [forms[i], forms[i]])) {
      const { stop, noted, inverse, others } = way;
      if (inverse === undefined) {
        return obstacle(run, family, way, "ends here with no list of one instruction");
      }
      if (
        !same(others, inverted ??= others) || others.values().some((v) => contains(v, isUnknown))
      ) {
        return obstacle(run, family, way, "leaves part of its result outside the list here");
      }
      const rule = (names: readonly Value[]): Value => instance(noted, names);
      const refined = { ...kind, rule, unequal: stop.world.unequal, forms: [inverse, noted] };
      if (kinds.push(refined) > MOST_KINDS) {
        const many = `over ${grouped(MOST_KINDS)} kinds of instruction`;
        throw new Unsupported(`L-inv tells ${many} apart, too many for a proof`, run.program.at);
      }
    }
  }
  const involution = same(inverted!, own) &&
    kinds.every(({ forms: pair, unequal }) =>
      forms.some((form) => match(form, pair[0], [])) &&
      ways(run, listing, pair, unequal).every(({ noted, inverse }) =>
        inverse !== undefined && equal(inverse, noted)
      )
    );
  return {
    ruleList: listing.variable,
    kinds,
    inputs: [inverted!, own],
    reverses: true,
    involution,
  };
}
