/** The top of the page: the verdict, on the square of the paper's Figure 1. */
import {
  createSlot,
  type Equation,
  type Finding,
  formatCalls,
  formatPlace,
  grouped,
  locate,
  type Trace,
  worst,
} from "../../../kit/mod.ts";
import { whereFailed } from "../../shared/counterexamples.ts";
import type { Result } from "../../shared/experiments.ts";
import { type Content, type Html, type Id, markup } from "../../shared/html.ts";
import {
  describeBehaviour,
  EQUATIONS,
  type Tone,
  TONES,
  WHY_TRIVIAL,
} from "../../shared/verdict.ts";
import { clipLine } from "../bounds.ts";
import { proofLine } from "./proof.ts";
import type { MatrixRow, View } from "../view.ts";

export const SIGNS: Readonly<Record<Tone, string>> = { yes: "✓", no: "✗", open: "○" };

function square(result: Result, id: Id): Html {
  const { equivalent, futamura, inversion } = result;
  const link = (name: string, text: string): Html => markup`<a href="#${id(name)}">${text}</a>`;
  const [int, p] = [link("interpreter", "int"), link("machine", "p")];
  const tone = TONES[result.verdict], sign = equivalent ? "≅" : "≇";
  // deno-fmt-ignore
  return markup`<div class="square">
    <div class="corner"><span>${int}, ${p}</span><small>an interpreter and a machine</small></div>
    <div class="across"><b>L-inv</b><small>invert the machine</small></div>
    <div class="corner">
      <span>${int}, ${link("inverse", "p⁻¹")}</span><small>the inverse machine</small>
    </div>

    <div class="down"><b>R-inv</b><small>invert the interpreter</small></div>
    <div class="sign ${tone}" aria-hidden="true">${sign}</div>
    <div class="down"><b>R-spec</b><small>Futamura projection</small></div>

    <div class="corner">
      <span>${link("inverse-interpreter", "int⁻¹")}, ${p}</span><small>the inverse interpreter</small>
    </div>
    <div class="across"><b>R-spec</b><small>inversion projection</small></div>
    <div class="corner goal ${tone}">
      <span>${link("futamura", EQUATIONS[0][0])}<small>${grouped(futamura.blocks)} blocks</small></span>
      <b>${sign}</b>
      <span>${link("inversion", EQUATIONS[0][1])}<small>${grouped(inversion.blocks)} blocks</small></span>
    </div>
  </div>`;
}

function equationItem(result: Result, index: number): Html {
  const { equivalent, behaviour, verdict: word } = [result, result.alternative][index];
  const checked = describeBehaviour(result, index), own = TONES[behaviour.status];
  const tone = TONES[word];
  // deno-fmt-ignore
  return markup`<li>
    <span>(${index + 1}) ${EQUATIONS[index].join(equivalent ? " ≅ " : " ≇ ")}</span>
    <span class="${tone}">${SIGNS[tone]} ${word}</span>
    <small class="${own !== "yes" && own}">Behaviour ${clipLine(checked)}${whereFailed(behaviour.fault)}</small>
  </li>`;
}

const HEADLINES: Readonly<Record<Finding, string>> = {
  wrong: "A program does not compute what it should",
  failed: "The program fails on a sample",
  different: "The two ways give different programs",
  trivial: "Trivial: both programs always fail",
  unchecked: "Only texts were compared: they agree, but their behaviour is unchecked",
  equivalent: "Both ways give the same program",
};

/** The first of the rows with the worst finding. The page is about this one. */
export function worstRow(rows: readonly MatrixRow[]): MatrixRow {
  const finding = worst(...rows.map(({ result }) => result.finding));
  return rows.find(({ result }) => result.finding === finding)!;
}

/** The worst that any of the results shows, so that the headline claims no more than all do. */
export function headline(results: readonly Result[], noun = "rows"): Html {
  const finding = worst(...results.map((result) => result.finding)), text = HEADLINES[finding];
  const count = results.filter((result) => result.finding === finding).length;
  const [{ equivalent, alternative }] = results;
  const where = results.length > 1
    ? ` in ${count < results.length ? `${count} of` : "all"} ${results.length} ${noun}`
    : finding === "different" && equivalent !== alternative.equivalent &&
      ` in equation (${equivalent ? 2 : 1})`;
  return markup`<h1 class="${TONES[finding]}">${SIGNS[TONES[finding]]} ${text}${where}.</h1>`;
}

/** Where the residuals first differ, traced to the interpreter and the machine. */
export function firstDifference({ difference }: Equation, index: number): Content {
  const side = ({ lines, line, at, serves }: Trace, i: number): Html => {
    const source = at && locate(at).text.trim().slice(0, 120);
    // deno-fmt-ignore
    return markup`<div>
      <h3>First difference in ${EQUATIONS[index][i]}</h3>
      <pre>${clipLine(lines[line].trim())}</pre>
      ${at && markup`<p>From ${formatPlace(at)}: <code>${source}</code></p>`}
      ${at?.caller && markup`<pre>${formatCalls(at).join("\n")}</pre>`}
      ${serves && markup`<p>For ${clipLine(serves)}</p>`}
    </div>`;
  };
  return difference && markup`<div class="pair first">${difference.map(side)}</div>`;
}

/** What a result shows of both equations. */
export function findings(result: Result): Html {
  // deno-fmt-ignore
  return markup`<ul class="equations">${[0, 1].map((index) => equationItem(result, index))}</ul>
    ${result.trivial && markup`<p class="aside">It is trivial because ${WHY_TRIVIAL}.</p>`}`;
}

/** The verdict on one program's results. */
export async function verdict(
  rows: readonly MatrixRow[],
  view: View,
  notices?: Content,
): Promise<Html> {
  const row = worstRow(rows), { result, number, settings } = row, { id } = view;
  const { program, summary, original, alternative } = result;
  const L = await createSlot("L", result.config, view.registry);
  // deno-fmt-ignore
  return markup`<section class="verdict">
    ${notices}
    <p class="kicker">
      p = <b>${program}</b>${original && ", made reversible by an embedding"}${result.lowered && `, lowered to ${result.config.L.use}`}
      ${summary && `· ${summary}`}
    </p>
    ${headline(rows.map(({ result }) => result))}
    <p class="lead">
      To get a program that undoes the machine p, you can invert p and specialize an interpreter
      for it. Or you can invert the interpreter, and specialize that for p itself. Both results must
      behave alike. Are they also the same text, but for names?
    </p>
    ${rows.length > 1 && markup`<p class="aside">
      This page details row ${number} of <a href="#${id("matrix")}">the matrix</a>:
      <code>${settings.join(" ")}</code>
    </p>`}
    ${square(result, id)}
    ${findings(result)}
    ${proofLine(L, row, view)}
    ${firstDifference(result, 0) ?? firstDifference(alternative, 1)}
  </section>`;
}
