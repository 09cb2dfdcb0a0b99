import { createSetup, type Limits, type Registry, tapesOf } from "../../kit/mod.ts";
import type { Result } from "../shared/experiments.ts";
import { type Html, type Id, markup } from "../shared/html.ts";
import { extensionOf } from "../shared/programs.ts";
import { EQUATIONS } from "../shared/verdict.ts";
import { figure, listing } from "./figures.ts";
import { sideBySide } from "./residuals.ts";
import type { State } from "./state.ts";
import { stepper } from "./stepper.ts";
import { costs, matrix } from "./tables.ts";

/** The sections that follow the verdict on the first of one program's results. */
export async function sections(
  results: readonly Result[],
  { registry, limits, state, id }: { registry: Registry; limits: Limits; state?: State; id: Id },
): Promise<Html> {
  const [result] = results, { programs, config, original } = result;
  const setup = await createSetup(config, registry), { L, R } = setup;
  const [formatL, formatR] = [config.L, config.R].map(({ use }) => extensionOf(use, registry));
  const given = [...setup["L-int"].encode(programs.program).keys()];

  const machine = async (program: unknown, name: string, caption: string): Promise<Html> => {
    const rules = [{ text: L.print(program, formatL), static: false }];
    // deno-fmt-ignore
    return markup`<div id="${id(name)}">
      ${await figure(L.diagram?.(program), caption, name)}
      <details ${!L.diagram && "open"}>
        <summary>Its rules</summary>${listing(rules, caption, `${name}.${formatL}`)}
      </details>
    </div>`;
  };
  const annotated = (program: unknown, name: string, caption: string): Html => {
    const spans = setup["R-spec"].annotate?.(program, given).spans;
    return listing(
      spans ?? [{ text: R.print(program), static: false }],
      caption,
      `${name}.${formatR}`,
    );
  };
  const flow = (name: "futamura" | "inversion", side: number): ReturnType<typeof figure> =>
    figure(R.diagram?.(result[name].program), `Control flow of ${EQUATIONS[0][side]}`, name);

  // deno-fmt-ignore
  return markup`
    ${results.length > 1 && markup`<section id="${id("matrix")}">
      <h2>The matrix</h2>
      <p>Every combination of the listed choices. Blocks and costs are those of equation (1).</p>
      ${matrix(results)}
    </section>`}

    <section id="${id("machines")}">
      <h2>The machine and its inverse</h2>
      <p>
        A reversible machine never forgets where it came from, so it is inverted by turning each rule
        around. ${tapesOf(L) && "A rule moves the head, or is read/write, where □ is a blank."}
      </p>
      ${original && markup`
        ${await figure(original.language.diagram?.(original.program), "As it was given", "original")}
        <p>${result.embedding?.note}</p>`}
      ${await machine(programs.program, "machine", "p")}
      ${await machine(programs.inverse, "inverse", "p⁻¹")}
    </section>

    <section id="${id("stepper")}">
      <h2>Step there and back</h2>
      ${stepper(L, result, limits, state)}
    </section>

    <section id="${id("interpreter")}">
      <h2>The interpreter</h2>
      <p>
        The <u>static parts</u> depend only on the machine, so the specializer does them at once. The
        rest depends on the input, and goes into the residual.
      </p>
      ${annotated(programs.interpreter, "interpreter", "int")}
      ${await figure(R.diagram?.(programs.interpreter), "Its control flow", "interpreter")}
      <details>
        <summary>Its inverse, int⁻¹</summary>
        <div id="${id("inverse-interpreter")}">
          ${annotated(programs.inverseInterpreter, "inverse-interpreter", "int⁻¹")}
        </div>
      </details>
    </section>

    <section id="${id("residuals")}">
      <h2>The two residuals</h2>
      <p>
        What is left of the interpreter is the inverse machine, compiled. Labels name the state and
        rule that a block serves.
      </p>
      ${sideBySide(result, formatR, id)}
      <div class="pair">${await flow("futamura", 0)}${await flow("inversion", 1)}</div>
    </section>

    <section id="${id("costs")}">
      <h2>What specializing saves</h2>
      ${await costs(result, setup, registry, limits)}
    </section>`;
}
