/** The line on whether a configuration is proved. The page asks for it once it has loaded. */
import {
  checkConfig,
  combinations,
  type Config,
  counted,
  type Language,
  type Limits,
  type Registry,
  slots,
} from "../../../kit/mod.ts";
import { type Html, markup } from "../../shared/html.ts";
import type { ProofResult } from "../../shared/prove.ts";
import { statement } from "../../shared/prove_text.ts";
import { clipLine } from "../bounds.ts";
import { withEdited } from "../edited.ts";
import { command, type MatrixRow, narrowed, setFlags, type View } from "../view.ts";

/** What the page asks. The programs that it is about have the shape of p. */
export interface Question {
  readonly config: Config;
  readonly width?: number;
  readonly interpreter?: string;
}

/** The line before there is an answer. An exported page has only the command. */
export function proofLine(L: Language, row: MatrixRow, all: View): Html {
  const { config, programs } = row.result, view = narrowed(all, row);
  // The headline is about all rows of a matrix, and a proof about one.
  const scope = row.settings.length > 0 && markup`This line is about row ${row.number}.`;
  const { options = {}, width } = L.shapeOf?.(programs.program) ?? {};
  const shape = Object.entries(options).filter(([name, value]) => config.L[name] !== value)
    .map(([name, value]) => `L.${name}=${value}`);
  const line = command(
    "prove",
    ...view.flags,
    ...setFlags([`L=${config.L.use}`, ...shape]),
    ...width ? ["--width", `${width}`] : [],
  );
  const noun = L.runBy ? "programs" : "machines";
  if (!view.state) {
    return markup`<p class="proof">${scope} To ask whether (1) holds for all ${noun}, run <code>${line}</code></p>`;
  }
  const question: Question = {
    config: { ...config, L: { ...config.L, ...options } },
    width,
    interpreter: view.state.interpreter,
  };
  // deno-fmt-ignore
  return markup`<p class="proof" data-question="${JSON.stringify(question)}">
    ${scope} <span aria-live="polite">Looking for a proof for all ${noun}…</span> <code>${line}</code>
  </p>`;
}

export function unsettled(why: string): Html {
  return markup`<b class="open">○ Neither proved nor refuted:</b> ${clipLine(why)}.`;
}

function loading(machine: string): Html {
  return markup`<button form="setup" name="counterexample" value="${machine}">Load a counterexample</button>`;
}

function worded(result: ProofResult): Html {
  if (result.verdict === "refuted") {
    // deno-fmt-ignore
    return markup`<b class="no">✗ Refuted:</b> with these choices, (1) does not always hold.
      ${loading(result.counterexample)}`;
  }
  if ("faults" in result) return unsettled(result.faults[0].message);
  if (result.verdict === "wrong") {
    // deno-fmt-ignore
    return markup`<b class="no">✗ Wrong:</b> the texts agree for all ${result.nouns.program}s, but the interpreter is wrong.
      ${loading(result.counterexample!)}`;
  }
  const clauses = new Map(statement(result).map(([title, words]) => [title, words.join(" ")]));
  const caveat = clauses.get("but"),
    assumption = clauses.get("assumes"),
    holding = result.alternative ? "(1) and (2) hold" : "(1) holds";
  // deno-fmt-ignore
  return markup`${caveat ? markup`<b class="open">○ Proved</b>` : markup`<b class="yes">✓ Proved</b>`}
    in ${counted(result.cases.length, "case")}: ${holding} for ${clauses.get("for")}${
    caveat && `, but ${clipLine(caveat)}`}.${assumption && ` The proof assumes ${assumption}.`}`;
}

/** Only the slots of the question's configuration count, and they name no file. */
export async function answer(question: Question, own: Registry, limits: Limits): Promise<Html> {
  const { interpreter, width } = question;
  const registry = interpreter === undefined ? own : (await withEdited(own, `${interpreter}`))[1];
  const given = Object.fromEntries(slots.map((slot) => [slot, question.config?.[slot]]));
  const [config] = combinations([await checkConfig(given, registry)], registry);
  const { settle } = await import("../../shared/prove.ts");
  return worded(await settle(config, registry, limits, { width }));
}
