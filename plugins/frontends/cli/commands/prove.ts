import { checkConfig, combinations, grouped, slots, VolteError } from "../../../kit/mod.ts";
import { Draft } from "../../shared/files.ts";
import { MAX_CASES, type ProofResult, settle } from "../../shared/prove.ts";
import { parseProof, printProof } from "../../shared/prove_file.ts";
import { readSlotFiles, withFiles } from "../../shared/slot_files.ts";
import type { Definition } from "../command.ts";
import { positive, usageError } from "../flags.ts";
import type { Session } from "../session.ts";
import { status, tell } from "../terminal.ts";
import { proofObject, proofText, VERDICTS } from "./prove_report.ts";

interface Flags {
  width?: number;
  maxCases?: number;
  out?: string;
  check?: string;
}

async function proveAll(session: Session, flags: Flags): Promise<ProofResult[]> {
  const { inputs, output } = session, { out, check } = flags;
  let { configs, registry } = session;
  const saved = check === undefined ? undefined : parseProof(await inputs.source(check));
  if (saved) {
    const named = slots.find((slot) => configs.some((config) => config[slot]));
    if (named) throw usageError("prove", `a saved proof has its own ${named}, so do not set it`);
    const files = await readSlotFiles([saved.config], registry, (name) => inputs.source(name));
    registry = withFiles(registry, files);
    configs = [await checkConfig(saved.config, registry)];
  }
  const all = combinations(
    configs,
    registry,
    undefined,
    ({ message }) => tell([{ message: `left out: ${message}` }], "note"),
  );
  if (all.length > 1 && (out ?? check) !== undefined) {
    throw usageError("prove", "a saved proof is for one configuration, not a matrix");
  }
  if (out !== undefined) {
    output.reserve(out);
    if (inputs.has(out)) {
      throw new VolteError({ message: `--out would overwrite ${out}, which is an input` });
    }
  }
  using draft = out === undefined ? undefined : new Draft(out);
  let shown = performance.now();
  const progress = (done: number, known: number): void => {
    if (performance.now() - shown < 200) return;
    shown = performance.now();
    status(`${grouped(done)} of ${grouped(known)} known cases followed`);
  };
  // While cases are counted, the general "working for" line would only flicker against the count.
  const limits = {
    ...session.limits,
    progress: (steps: number) =>
      performance.now() - shown > 400 && session.limits.progress?.(steps),
  };
  const options = { ...flags, width: flags.width ?? saved?.width, check: saved?.cases, progress };
  const results: ProofResult[] = [];
  for (const config of all) results.push(await settle(config, registry, limits, options));
  if ("cases" in results[0]) {
    draft?.write(printProof(results[0]));
    await draft?.finish();
  } else if (draft) tell([{ message: `there is no proof, so ${out} was not written` }], "note");
  return results;
}

export const prove: Definition<Flags> = {
  operands: "",
  summary: "prove equation (1) for all programs at once, or find a counterexample",
  examples: ["prove", "prove --set L.tapes=2 --out proof.json", "prove --set L-inv.order=keep"],
  flags: {
    width: { value: "N", help: "for counter machines, the counters (2)", read: positive },
    maxCases: {
      value: "N",
      help: `limit the cases of a proof (${grouped(MAX_CASES)})`,
      read: positive,
    },
    out: { value: "FILE", help: "save the proof's cases" },
    check: { value: "FILE", help: "check a saved proof, and search for nothing" },
  },
  async run(session, _, flags) {
    const results = await proveAll(session, flags);
    const [worst] = Object.keys(VERDICTS).flatMap((own) =>
      results.filter(({ verdict }) => verdict === own)
    );
    session.output.emit(
      () => results.map((result) => proofText(result, session)).join("\n"),
      () => ({
        ...proofObject(worst, session),
        results: results.map((own) => proofObject(own, session)),
      }),
    );
    return VERDICTS[worst.verdict][0];
  },
};
