/** The sections of the report on one program. */
import {
  both,
  costOf,
  createSetup,
  describeBehaviour,
  type Equation,
  EQUATIONS,
  grouped,
  holds,
  type Limits,
  matrixRows,
  optimizerOf,
  printStore,
  type Registry,
  type Result,
  type Setup,
  sizeOf,
} from "../../core/mod.ts";
import { figure, listing } from "./figures.ts";
import { type Content, type Html, markup } from "./html.ts";
import { firstDifference, sideBySide } from "./residuals.ts";
import type { State } from "./state.ts";
import { stepper } from "./stepper.ts";

type Id = (name: string) => string;

function verdictOf({ equivalent }: Equation): Html {
  return equivalent
    ? markup`<span class="yes">✓ equivalent</span>`
    : markup`<span class="no">✗ different</span>`;
}

/** Figure 1. */
function square(result: Result, id: Id): Html {
  const { equivalent, futamura, inversion } = result;
  const link = (name: string, text: string): Html => markup`<a href="#${id(name)}">${text}</a>`;
  const residual = (name: string, side: number, blocks: number): Html =>
    markup`<span>${link(name, EQUATIONS[0][side])}<small>${grouped(blocks)} blocks</small></span>`;
  return markup`<div class="square">
<div class="corner"><span>${link("interpreter", "int")}, ${
    link("machine", "p")
  }</span><small>an interpreter and a machine</small></div>
<div class="across"><b>L-inv</b><small>invert the machine</small></div>
<div class="corner"><span>${link("interpreter", "int")}, ${
    link("inverse", "p⁻¹")
  }</span><small>the inverse machine</small></div>
<div class="down"><b>R-inv</b><small>invert the interpreter</small></div>
<div class="sign ${equivalent ? "yes" : "no"}" aria-hidden="true">${equivalent ? "≅" : "≇"}</div>
<div class="down"><b>R-spec</b><small>Futamura projection</small></div>
<div class="corner"><span>${link("inverse-interpreter", "int⁻¹")}, ${
    link("machine", "p")
  }</span><small>the inverse interpreter</small></div>
<div class="across"><b>R-spec</b><small>inversion projection</small></div>
<div class="corner goal ${equivalent ? "yes" : "no"}">${
    residual("futamura", 0, futamura.blocks)
  }<b>${equivalent ? "≅" : "≇"}</b>${residual("inversion", 1, inversion.blocks)}</div>
</div>`;
}

function verdict(result: Result, matrix: readonly Result[], id: Id): Html {
  const { program, summary, original, equivalent, futamura, inversion } = result;
  const rows = [result, result.alternative].map((equation, i) =>
    markup`<li><span>(${i + 1}) ${EQUATIONS[i].join(equation.equivalent ? " ≅ " : " ≇ ")}</span> ${
      verdictOf(equation)
    }
<small${!equation.behaviour.agrees && markup` class="no"`}>${
      !equation.behaviour.agrees && "✗ wrong behaviour: "
    }${describeBehaviour(equation.behaviour, i === 0)}</small></li>`
  );
  return markup`<section class="verdict"><p class="kicker">p = <b>${program}</b>${
    original && ", made reversible by Bennett's construction"
  }${summary && ` · ${summary}`}</p>
<h1 class="${equivalent ? "yes" : "no"}">${
    equivalent ? "✓ Both ways give the same program." : "✗ The two ways give different programs."
  }</h1>
<p class="lead">To get a program that undoes the machine p, you can invert p and specialize an interpreter for it. Or you can invert the interpreter, and specialize that for p itself. Both results must behave alike. Are they also the same text, but for names?</p>
${square(result, id)}<ul class="equations">${rows}</ul>
${
    !futamura.reachesExit && !inversion.reachesExit &&
    markup`<p class="aside">No run of this machine can halt, so both residuals merely fail.</p>`
  }
${
    matrix.length > 1 &&
    markup`<p class="aside">This is the first row of <a href="#${
      id("matrix")
    }">a matrix</a>, in which ${matrix.filter(holds).length} of ${matrix.length} rows hold.</p>`
  }
${firstDifference(result, 0) ?? firstDifference(result.alternative, 1)}</section>`;
}

async function costs(
  result: Result,
  setup: Setup,
  registry: Registry,
  limits: Limits,
): Promise<Html> {
  const { behaviour: { cost }, futamura, inversion, programs, config } = result, { R } = setup;
  if (!cost) {
    return markup`<p>No sample halts soon, so there is no cost to compare. Give the machine a sample input.</p>`;
  }
  const rows: [string, string, number, string?][] = [
    ["Interpreter, running p⁻¹", grouped(sizeOf(R, programs.interpreter)), cost.interpreter],
    [
      "Residual",
      both(futamura.blocks, inversion.blocks),
      cost.futamura,
      both(cost.futamura, cost.inversion),
    ],
  ];
  const optimizer = await optimizerOf(config.R.use, registry);
  if (optimizer) {
    const optimized = optimizer.optimize(futamura.program, limits);
    const input = setup["L-int"].encodeInput?.(programs.inverse, cost.sample.input) ??
      cost.sample.input;
    rows.push([
      "Optimized residual",
      grouped(sizeOf(R, optimized)),
      costOf(R.run(optimized, input, limits)),
    ]);
  }
  const most = Math.max(...rows.map((row) => row[2]), 1);
  return markup`<p>Steps + 2 × jumps, on <code>${
    printStore(cost.sample.input, { width: 40 }).trimEnd().replaceAll("\n", ", ")
  }</code>.</p>
<div class="scroll"><table class="costs"><thead><tr><th>Program</th><th>Blocks</th><th>Cost</th><th>Speed-up</th><td></td></tr></thead><tbody>
${
    rows.map(([name, blocks, own, text = grouped(own)]) =>
      markup`<tr><th scope="row">${name}</th><td>${blocks}</td><td>${text}</td><td>${
        (cost.interpreter / Math.max(own, 1)).toFixed(1)
      }×</td><td class="bar"><svg aria-hidden="true"><rect height="100%" width="${
        Math.max(100 * own / most, 0.5).toFixed(1)
      }%"/></svg></td></tr>`
    )
  }
</tbody></table></div>`;
}

function matrixTable(results: readonly Result[]): Html {
  const [head, ...rows] = matrixRows(results);
  const cell = (text: string): Html =>
    /^(different|wrong)$/.test(text)
      ? markup`<td class="no">✗ ${text}</td>`
      : text === "equivalent"
      ? markup`<td class="yes">✓ ${text}</td>`
      : markup`<td>${text}</td>`;
  return markup`<div class="scroll" tabindex="0"><table class="matrix"><thead><tr>${
    head.map((text) => markup`<th>${text}</th>`)
  }</tr></thead><tbody>${
    rows.map((row) => markup`<tr>${row.map(cell)}</tr>`)
  }</tbody></table></div>`;
}

/** The verdict on the first of one program's results, and the sections that follow it. */
export async function sections(
  results: readonly Result[],
  { registry, limits, state, id }: { registry: Registry; limits: Limits; state?: State; id: Id },
): Promise<{ verdict: Html; details: Html }> {
  const [result] = results, { programs, config, futamura, inversion, original } = result;
  const setup = await createSetup(config, registry), { L, R } = setup;
  const [formatL, formatR] = [config.L, config.R].map(({ use }) =>
    registry.get("language", use).formats?.[0] ?? "txt"
  );
  const section = (name: string, title: string, ...content: Content[]): Html =>
    markup`<section id="${id(name)}"><h2>${title}</h2>${content}</section>`;
  const given = [...setup["L-int"].encode(programs.program).keys()];
  const annotated = (program: unknown, caption: string, file: string): Html =>
    listing(
      setup["R-spec"].annotate?.(program, given).spans ??
        [{ text: R.print(program), static: false }],
      caption,
      `${file}.${formatR}`,
    );
  const machine = async (program: unknown, name: string, caption: string): Promise<Html> =>
    markup`<div id="${id(name)}">${await figure(L.diagram?.(program), caption, name)}<details${
      !L.diagram && markup` open`
    }><summary>Its rules</summary>${
      listing([{ text: L.print(program, formatL), static: false }], caption, `${name}.${formatL}`)
    }</details></div>`;
  const flows = [
    await figure(R.diagram?.(futamura.program), `Control flow of ${EQUATIONS[0][0]}`, "futamura"),
    await figure(R.diagram?.(inversion.program), `Control flow of ${EQUATIONS[0][1]}`, "inversion"),
  ];

  const details = [
    results.length > 1 &&
    section(
      "matrix",
      "The matrix",
      markup`<p>Every combination of the listed choices. Blocks and costs are those of equation (1).</p>`,
      matrixTable(results),
    ),
    section(
      "machines",
      "The machine and its inverse",
      markup`<p>A reversible machine never forgets where it came from, so it is inverted by turning each rule around.${
        L.tapes && " A rule moves the head, or is read/write, where □ is a blank."
      }</p>`,
      original && [
        await figure(
          original.language.diagram?.(original.program),
          "The machine as it was given",
          "original",
        ),
        markup`<p>${original.language.reversal?.note}</p>`,
      ],
      await machine(programs.program, "machine", "p"),
      await machine(programs.inverse, "inverse", "p⁻¹"),
    ),
    section("stepper", "Step there and back", stepper(L, result, limits, state)),
    section(
      "interpreter",
      "The interpreter",
      markup`<p>The <u>static parts</u> depend only on the machine, so the specializer does them at once. The rest depends on the input, and goes into the residual.</p>
<div>${annotated(programs.interpreter, "int", "interpreter")}${await figure(
        R.diagram?.(programs.interpreter),
        "Its control flow",
        "interpreter",
      )}</div>
<details><summary>Its inverse, int⁻¹</summary><div id="${id("inverse-interpreter")}">${
        annotated(programs.inverseInterpreter, "int⁻¹", "inverse-interpreter")
      }</div></details>`,
    ),
    section(
      "residuals",
      "The two residuals",
      markup`<p>What is left of the interpreter is the inverse machine, compiled. Labels name the state and rule that a block serves.</p>`,
      sideBySide(result, formatR, id),
      markup`<div class="pair">${flows}</div>`,
    ),
    section("costs", "What specializing saves", await costs(result, setup, registry, limits)),
  ];
  return { verdict: verdict(result, results, id), details: markup`${details}` };
}
