/** The top of the page: the verdict, on the square of the paper's Figure 1. */
import { type Equation, formatPlace, grouped, locate, type Trace } from "../../kit/mod.ts";
import type { Result } from "../shared/experiments.ts";
import { type Content, type Html, type Id, markup } from "../shared/html.ts";
import {
  behaviourOf,
  describeBehaviour,
  EQUATIONS,
  holds,
  type Tone,
  TONES,
  verdictOf,
  WHY_TRIVIAL,
} from "../shared/verdict.ts";

export const SIGNS: Readonly<Record<Tone, string>> = { yes: "✓", no: "✗", open: "○" };

function square(result: Result, id: Id): Html {
  const { equivalent, futamura, inversion } = result;
  const link = (name: string, text: string): Html => markup`<a href="#${id(name)}">${text}</a>`;
  const [int, p] = [link("interpreter", "int"), link("machine", "p")];
  const tone = TONES[verdictOf(result)], sign = equivalent ? "≅" : "≇";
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

function equationItem(equation: Equation, index: number): Html {
  const { equivalent, behaviour } = equation, word = verdictOf(equation), tone = TONES[word];
  const checked = describeBehaviour(behaviour, index === 0), own = TONES[behaviour.status];
  // deno-fmt-ignore
  return markup`<li>
    <span>(${index + 1}) ${EQUATIONS[index].join(equivalent ? " ≅ " : " ≇ ")}</span>
    <span class="${tone}">${SIGNS[tone]} ${word}</span>
    <small class="${own !== "yes" && own}">Behaviour ${checked}</small>
  </li>`;
}

/** The worst that any of the results shows, so that the headline claims no more than all do. */
function headline(results: readonly Result[]): Html {
  const found = results.flatMap((r) => [verdictOf(r), verdictOf(r.alternative), behaviourOf(r)]);
  const [finding, text] = ([
    ["wrong", "A program does not compute what it should."],
    ["different", "The two ways give different programs."],
    ["trivial", "Trivial: both programs always fail."],
    ["unchecked", "The two texts agree, but their behaviour is unchecked."],
    ["equivalent", "Both ways give the same program."],
  ] as const).find(([finding]) => found.includes(finding))!;
  return markup`<h1 class="${TONES[finding]}">${SIGNS[TONES[finding]]} ${text}</h1>`;
}

/** Where the residuals first differ, traced to the interpreter and the machine. */
function firstDifference({ difference }: Equation, index: number): Content {
  const side = ({ lines, line, at, serves }: Trace, i: number): Html => {
    const source = at && locate(at).text.trim().slice(0, 120);
    // deno-fmt-ignore
    return markup`<div>
      <h3>First difference in ${EQUATIONS[index][i]}</h3>
      <pre>${lines[line].trim()}</pre>
      ${at && markup`<p>From ${formatPlace(at)}: <code>${source}</code></p>`}
      ${serves && markup`<p>For ${serves}</p>`}
    </div>`;
  };
  return difference && markup`<div class="pair first">${difference.map(side)}</div>`;
}

/** The verdict on the first of one program's results. */
export function verdict(results: readonly Result[], id: Id): Html {
  const [result] = results;
  const { program, summary, original, alternative } = result;
  // deno-fmt-ignore
  return markup`<section class="verdict">
    <p class="kicker">
      p = <b>${program}</b>${original && ", made reversible by Bennett's construction"}
      ${summary && `· ${summary}`}
    </p>
    ${headline(results)}
    <p class="lead">
      To get a program that undoes the machine p, you can invert p and specialize an interpreter
      for it. Or you can invert the interpreter, and specialize that for p itself. Both results must
      behave alike. Are they also the same text, but for names?
    </p>
    ${square(result, id)}
    <ul class="equations">${[result, alternative].map(equationItem)}</ul>
    ${result.trivial && markup`<p class="aside">It is trivial because ${WHY_TRIVIAL}.</p>`}
    ${results.length > 1 && markup`<p class="aside">
      This is the first row of <a href="#${id("matrix")}">a matrix</a>, in which
      ${results.filter(holds).length} of ${results.length} rows hold.
    </p>`}
    ${firstDifference(result, 0) ?? firstDifference(alternative, 1)}
  </section>`;
}
