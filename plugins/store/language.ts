import {
  checkStore,
  counted,
  createSlot,
  type Language,
  parseStore,
  printStore,
  type Registry,
  type Resolved,
  type Store,
  unlist,
  VolteError,
} from "../kit/mod.ts";
import { generator, type Sweepable } from "./generator.ts";
import { programVariables } from "./interpreter.ts";

/** Stores as mere data, where no configuration says what they mean. */
const data: Language<Store> = {
  parse: (source, _format, limits) => parseStore(source, limits),
  print: (store) => printStore(store),
  check: (store) => store instanceof Map ? [] : [{ message: "a store must be a Map" }],
  run() {
    throw new VolteError({
      message: "this store is no machine, and no interpreter is named that could run it",
      hint:
        "A machine has Start, Final (or End) and Rules. For another language, set L-int and L-inv.",
    });
  },
  canonical: (store) => store,
  summarize: ({ size }) => counted(size, "variable"),
  comment: "//",
};

/** Stores as the programs of the configured interpreter, with the rest of each as a sample. */
export async function storeLanguage(
  options: Sweepable & { readonly partial: boolean },
  registry: Registry,
  config?: Resolved,
): Promise<Language<Store>> {
  if (!config) return data;
  const variables = await programVariables(registry, config);
  const int = await createSlot("L-int", config, registry),
    R = await createSlot("R", config, registry);
  const rest = (store: Store): Store =>
    new Map([...store].filter(([name]) => !variables.includes(name)));
  const sizeOf = (store: Store): number =>
    variables.reduce((sum, name) => sum + unlist(store.get(name) ?? null).items.length, 0);
  return {
    ...data,
    run(store, input, limits, trace) {
      const given = new Map([...int.encodeInput?.(store, input) ?? input, ...int.encode(store)]);
      checkStore(input, [...rest(input).keys()], []);
      const run = R.run(int.programFor(store), given, limits, trace);
      return { ...run, output: rest(run.output) };
    },
    interpreted: true,
    total: !options.partial,
    canonical: (store) => int.encode(store),
    size: sizeOf,
    summarize: (store) => counted(sizeOf(store), "instruction"),
    samples: (store) => rest(store).size > 0 ? [rest(store)] : [],
    generator: generator(options, variables),
  };
}
