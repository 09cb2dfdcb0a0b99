/** The headline figures. Each is a ratio of two measurements from this run. */
import {
  defaultLimits,
  equal,
  generatingExtension,
  invert,
  load,
  optimize,
  printStore,
  sweep,
} from "../mod.ts";
import { chain, ones, onesText, storeOf } from "./inputs.ts";
import {
  compare,
  DENO_RUN,
  duration,
  execute,
  figure,
  heading,
  peakOf,
  row,
  scratch,
  time,
  timeVolte,
  withServer,
} from "./measure.ts";
import { asSpec, FORK, INTERPRETER, PEARL, shared, timePeer } from "./peers.ts";

async function projections(): Promise<void> {
  const pearl = async (n: number): Promise<number> =>
    timePeer(
      PEARL,
      "spec",
      INTERPRETER.name,
      "out.rl",
      scratch("chain.spec", await asSpec(chain(n))),
    );
  const empty = await time(() => execute(Deno.execPath(), [...DENO_RUN, scratch("empty.ts", "")]));
  compare(
    "`experiment` on inc, process",
    await timeVolte("experiment"),
    "an empty script",
    empty,
  );
  const pearl2 = await pearl(2),
    chain128 = await timeVolte("experiment", scratch("128.rtm", chain(128)));
  compare("`experiment`, chain of 128, process", chain128, "PEARL, chain of 2", pearl2);
  const universal = shared("machines/universal-3-tapes.spec");
  if (universal) {
    compare(
      "`experiment`, universal machine, process",
      await timeVolte("experiment", universal.name),
      "PEARL, chain of 2",
      pearl2,
    );
  }

  const interpreter = await load(INTERPRETER),
    store = storeOf(await asSpec(chain(4))),
    pearl4 = await pearl(4);
  const compiler = await generatingExtension(interpreter, [...store.keys()]);
  compare(
    "One projection, chain of 4",
    await time(() => compiler(store)),
    "PEARL",
    pearl4,
  );
  const fromText = async (): Promise<unknown> =>
    (await generatingExtension(await load(INTERPRETER), [...store.keys()]))(store);
  compare(
    "The same, building the compiler from text",
    await time(fromText),
    "PEARL",
    pearl4,
  );

  const large = scratch("512.rtm", chain(512));
  compare(
    "`experiment`, chain of 512, process",
    await timeVolte("experiment", large),
    "chain of 128",
    chain128,
  );
  row("Its peak memory", `${figure(peakOf("experiment", large))} MB`, "", "");
  const [small, big] = [storeOf(await asSpec(chain(128))), storeOf(await asSpec(chain(512)))];
  compare(
    "One projection, chain of 512",
    await time(() => compiler(big)),
    "chain of 128",
    await time(() => compiler(small)),
  );
  const [few, many] = [small, big].map((machine) => ({
    ...interpreter,
    program: compiler(machine).program,
  }));
  compare(
    "`optimize`, residual of the chain of 512",
    await time(() => optimize(many)),
    "chain of 128",
    await time(() => optimize(few)),
  );
}

async function runs(): Promise<void> {
  const { language, program } = await load(INTERPRETER), machine = await asSpec(chain(1));
  const input = new Map([...storeOf(machine), ["S_right", ones(1e5)]]);
  const fork = await timePeer(
    FORK,
    "interpret",
    INTERPRETER.name,
    scratch("ones.spec", machine + onesText("S_right", 1e5, true)),
  );
  compare(
    "Interpreting inc on 100,000 ones",
    await time(() => language.run(program, input, defaultLimits)),
    "PEARL's fork",
    fork,
  );

  const reverse = await load({
    name: "reverse.rl",
    text:
      "(a) -> (b) with (h) s: entry goto l l: fi b from l else s (h . a) <- a b <- (h . b) if a goto l else e e: from l exit",
  });
  const whole = (n: number): Promise<number> => {
    const text = onesText("a", n);
    return time(() => {
      const store = storeOf(text),
        { output } = reverse.language.run(reverse.program, store, defaultLimits);
      return equal(store.get("a")!, output.get("b")!) && printStore(output);
    });
  };
  const million = await whole(1e6);
  compare(
    "Parse, run, compare and print 10^7 cells",
    await whole(1e7),
    "10^6 cells",
    million,
  );

  const text = "1RB1LC_1RC1RB_1RD0LE_1LA1LD_1RZ0LA",
    beaver = await load({ name: "beaver.bb", text });
  const entries = text.replaceAll("_", "").match(/.../g)!;
  const table = Int32Array.from(
    entries.flatMap((
      [write, move, to],
    ) => [+write, move === "R" ? 1 : -1, to === "Z" ? -1 : 6 * (to.charCodeAt(0) - 65)]),
  );
  const bare = (): number => {
    const tape = new Uint8Array(1 << 16);
    let steps = 0;
    for (let state = 0, head = 1 << 15; state >= 0; steps++) {
      const entry = state + 3 * tape[head];
      tape[head] = table[entry];
      head += table[entry + 1];
      state = table[entry + 2];
    }
    return steps;
  };
  const simulated = (): number =>
    beaver.language.run(beaver.program, new Map([["tape", null]]), defaultLimits).steps;
  if (bare() !== simulated()) throw new Error("the two simulators disagree");
  compare(
    "Simulating 47,176,870 steps",
    await time(simulated),
    "a bare loop",
    await time(bare),
  );
}

async function sweeps(): Promise<void> {
  const { language } = await load("inc"), space = language.generator!.space!(5, 2);
  const inverse = await invert(await load(INTERPRETER)), machines = 20;
  scratch("inverse.rl", inverse.language.print(inverse.program));
  const jobs: string[][] = [];
  for (let i = 0; i < machines; i++) {
    const subject = {
      name: "machine",
      languageName: "rtm",
      language,
      program: space.at(Math.floor((i + 0.5) / machines * space.count)),
    };
    jobs.push([
      INTERPRETER.name,
      scratch(`${i}a.spec`, language.print((await invert(subject)).program, "spec")),
    ]);
    jobs.push(["inverse.rl", scratch(`${i}b.spec`, language.print(subject.program, "spec"))]);
  }
  // PEARL stops with an error where no exit is reached.
  const pearl = PEARL
    ? await time(() =>
      jobs.forEach(([int, store]) => execute(PEARL!, ["spec", int, "out.rl", store], [0, 1]))
    ) / machines
    : NaN;
  const perMachine = async (workers: number): Promise<number> =>
    await time(() =>
      sweep({ states: 5, symbols: 2 }, {}, { workers, check: 0, shard: { index: 1, count: 2 } })
    ) / (space.count / 2);
  const one = await perMachine(1);
  compare("`sweep` of 5, 2: a machine, on one core", one, "PEARL", pearl);
  compare("The same, with two workers", await perMachine(2), "one", one);
}

async function pages(): Promise<void> {
  const universal = shared("machines/universal-3-tapes.spec");
  await withServer(async (page) => {
    for (let i = 0; i < 30; i++) await page();
    row("A warm page for inc", duration(await time(() => page())), "", "");
    if (universal) {
      row(
        "The universal machine's page",
        duration(await time(() => page({ machine: universal.text, format: "spec" }))),
        "",
        "",
      );
    }
  });
}

export async function targets(): Promise<void> {
  heading("Headline figures", "Work", "Volte", "Against", "Ratio");
  for (const part of [projections, runs, sweeps, pages]) await part();
}
