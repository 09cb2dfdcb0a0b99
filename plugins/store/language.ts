import {
  capped,
  checkStore,
  counted,
  createSlot,
  defaultLimits,
  isPair,
  type Language,
  parseStore,
  printStore,
  type Registry,
  type Resolved,
  type Run,
  type Store,
  unlist,
  type Value,
  VolteError,
} from "../kit/mod.ts";
import { storeFamily } from "./family.ts";
import { storeInverter } from "./interpreter.ts";
import { readPrograms, type StoreOptions } from "./options.ts";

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

function leavesIn(value: Value): number {
  let count = 0;
  for (const open = [value]; open.length > 0;) {
    const part = open.pop()!;
    if (isPair(part)) open.push(part.hd, part.tl);
    else if (part !== null) count++;
  }
  return count;
}

/** Stores as the programs of the configured interpreter, with the rest of each as a sample. */
export async function storeLanguage(
  options: StoreOptions,
  registry: Registry,
  config?: Resolved,
): Promise<Language<Store>> {
  if (!config) return data;
  const inverter = await storeInverter(registry, config), { variables } = inverter;
  const { reference } = options;
  const defining = reference === undefined ? config : { ...config, "L-int": { use: reference } };
  const int = await createSlot("L-int", defining, registry);
  const R = await createSlot("R", config, registry);
  const programs = await readPrograms(options, variables, registry);
  const { samples, grammar, generator } = programs;
  const rest = (store: Store): Store =>
    new Map([...store].filter(([name]) => !variables.includes(name)));
  const measure = grammar ? leavesIn : (value: Value) => unlist(value).items.length;
  const sizeOf = (store: Store): number =>
    variables.reduce((sum, name) => sum + measure(store.get(name) ?? null), 0);

  /** The fault of a run, with the part of the program that was being interpreted. */
  const explained = (
    program: Store,
    { fault, variables: left }: Run,
    given: Store,
  ): Run["fault"] => {
    if (!fault || !left || !int.describe) return fault;
    const names = [...left.keys()].filter((name) => variables.includes(name) || !given.has(name));
    const values = names.map((name) => left.get(name)!);
    const { label, text } = int.describe({ names, values, program }, false);
    return label === "program"
      ? fault
      : { ...fault, message: `${fault.message}, while interpreting ${text}` };
  };
  const run: Language<Store>["run"] = (store, input, limits, trace) => {
    const given = new Map([...int.encodeInput?.(store, input) ?? input, ...int.encode(store)]);
    checkStore(input, [...rest(input).keys()], []);
    const run = R.run(int.programFor(store), given, limits, trace);
    return { ...run, output: rest(run.output), fault: explained(store, run, given) };
  };
  let samplesFit = false;
  /** Only experiments and sweeps need the configuration's samples to be right. */
  const checkSamples = (store: Store): void => {
    // A program that lacks a variable is no fault of a sample.
    int.encode(store);
    try {
      for (const sample of samples.map(rest).filter(({ size }) => size > 0)) {
        run(store, sample, capped(defaultLimits, 1));
      }
      samplesFit = true;
    } catch (error) {
      if (!(error instanceof VolteError)) throw error;
      throw new VolteError(error.faults.map(({ message, hint }) => ({
        message: `L.sample does not fit ${defining["L-int"].use}: ${message}`,
        hint,
        path: ["L", "sample"],
      })));
    }
  };
  return {
    ...data,
    run,
    runBy: reference === undefined ? "interpreter" : "reference",
    total: !options.partial,
    canonical: (store) => int.encode(store),
    size: sizeOf,
    summarize: (store) => counted(sizeOf(store), grammar ? "word" : "instruction"),
    samples(store) {
      if (!samplesFit) checkSamples(store);
      const all = [store, ...samples].map(rest).filter(({ size }) => size > 0);
      return [...new Map(all.map((sample) => [printStore(sample), sample])).values()];
    },
    generator,
    family: () => storeFamily(options, programs, inverter),
  };
}
