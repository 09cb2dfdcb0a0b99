/** Programs for sweeps: lists of the instructions that the configuration names. */
import {
  isPair,
  list,
  parseStore,
  type ProgramGenerator,
  type Store,
  unlist,
  type Value,
  VolteError,
} from "../kit/mod.ts";

export function instructionsIn(text: string): Value[] {
  const source = {
    name: "L.instructions",
    text: `L = '${text.trim().replace(/^['’]/, "") || "nil"}`,
  };
  const all = parseStore(source).get("L")!, { items, tail } = unlist(all);
  if (isPair(all) && tail === null) return items;
  throw new VolteError({
    message:
      "a sweep of L store needs L.instructions, the list that programs are made of, or L.grammar",
    hint: `Write, for example, "L": { "use": "store", "instructions": "(up down (add . 2))" }.`,
    path: ["L", "instructions"],
  });
}

/** The list goes into the one variable that is `open`, and joins `rest`. */
export function listGenerator(
  instructions: string,
  open: readonly string[],
  rest: Store,
): ProgramGenerator<Store> {
  const prepare = (): { items: Value[]; name: string; storeOf(items: readonly Value[]): Store } => {
    const items = instructionsIn(instructions), [name, ...more] = open;
    if (name && more.length === 0) {
      return { items, name, storeOf: (program) => new Map(rest).set(name, list(program)) };
    }
    throw new VolteError({
      message: `L.sample must give all but one of a program's variables, but leaves out ${
        open.join(", ") || "none"
      }`,
      hint: "The one that it leaves out gets the list of instructions.",
      path: ["L", "sample"],
    });
  };
  // Only a sweep needs these options to be right.
  let prepared: ReturnType<typeof prepare> | undefined;
  return {
    random(length, _, below) {
      const { items, storeOf } = prepared ??= prepare();
      return storeOf(Array.from({ length: 1 + below(length) }, () => items[below(items.length)]));
    },
    space(length) {
      const { items, storeOf } = prepared ??= prepare(), kinds = items.length;
      let count = 0;
      for (let n = 0; n < length; n++) {
        if (Number.isSafeInteger(count = (count + 1) * kinds)) continue;
        const hint = "Draw some with --random.";
        throw new VolteError({ message: "there are over 2^53 such programs", hint }, "limit");
      }
      return {
        count,
        // Shorter programs come first: a program's number is written in bijective base `kinds`.
        at(index): Store {
          const program: Value[] = [];
          for (; index >= 0; index = Math.floor(index / kinds) - 1) {
            program.push(items[index % kinds]);
          }
          return storeOf(program.reverse());
        },
      };
    },
    shrink(store) {
      const { name, storeOf } = prepared ??= prepare(), { items } = unlist(store.get(name)!);
      return items.length > 1 ? items.map((_, i) => storeOf(items.toSpliced(i, 1))) : [];
    },
  };
}
