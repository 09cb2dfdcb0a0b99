/** The top of the page: the verdict, on the square of the paper's Figure 1. */
import {
  describeBehaviour,
  type Equation,
  EQUATIONS,
  formatPlace,
  grouped,
  holds,
  locate,
  type Result,
  type Trace,
} from "../../../core/mod.ts";
import { type Content, type Html, type Id, markup } from "./html.ts";

function square({ equivalent, futamura, inversion }: Result, id: Id): Html {
  const link = (name: string, text: string): Html => markup`<a href="#${id(name)}">${text}</a>`;
  const [int, p] = [link("interpreter", "int"), link("machine", "p")];
  const [tone, sign] = equivalent ? ["yes", "≅"] : ["no", "≇"];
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

function equationItem({ equivalent, behaviour }: Equation, index: number): Html {
  const [tone, sign, word] = equivalent
    ? ["yes", " ≅ ", "✓ equivalent"]
    : ["no", " ≇ ", "✗ different"];
  const checked = describeBehaviour(behaviour, index === 0);
  // deno-fmt-ignore
  return markup`<li>
    <span>(${index + 1}) ${EQUATIONS[index].join(sign)}</span> <span class="${tone}">${word}</span>
    ${behaviour.agrees
      ? markup`<small>${checked}</small>`
      : markup`<small class="no">✗ wrong behaviour: ${checked}</small>`}
  </li>`;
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
  const { program, summary, original, equivalent, futamura, inversion, alternative } = result;
  // deno-fmt-ignore
  return markup`<section class="verdict">
    <p class="kicker">
      p = <b>${program}</b>${original && ", made reversible by Bennett's construction"}
      ${summary && `· ${summary}`}
    </p>
    ${equivalent
      ? markup`<h1 class="yes">✓ Both ways give the same program.</h1>`
      : markup`<h1 class="no">✗ The two ways give different programs.</h1>`}
    <p class="lead">
      To get a program that undoes the machine p, you can invert p and specialize an interpreter
      for it. Or you can invert the interpreter, and specialize that for p itself. Both results must
      behave alike. Are they also the same text, but for names?
    </p>
    ${square(result, id)}
    <ul class="equations">${[result, alternative].map(equationItem)}</ul>
    ${!futamura.reachesExit && !inversion.reachesExit && markup`<p class="aside">
      No run of this machine can halt, so both residuals merely fail.
    </p>`}
    ${results.length > 1 && markup`<p class="aside">
      This is the first row of <a href="#${id("matrix")}">a matrix</a>, in which
      ${results.filter(holds).length} of ${results.length} rows hold.
    </p>`}
    ${firstDifference(result, 0) ?? firstDifference(alternative, 1)}
  </section>`;
}
