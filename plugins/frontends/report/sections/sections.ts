import { createSetup } from "../../../kit/mod.ts";
import { type Html, markup } from "../../shared/html.ts";
import { extensionOf } from "../../shared/programs.ts";
import { EQUATIONS } from "../../shared/verdict.ts";
import { costs } from "./costs.ts";
import { figure, listing } from "./figures.ts";
import { matrix } from "./matrix.ts";
import { isLarge, sideBySide } from "./residuals.ts";
import { stepper } from "./stepper/stepper.ts";
import { worstRow } from "./verdict.ts";
import { type MatrixRow, narrowed, type View, whereWhole } from "../view.ts";

/** The sections that follow the verdict on one program's results. */
export async function sections(rows: readonly MatrixRow[], all: View): Promise<Html> {
  const row = worstRow(rows), { result } = row, { programs, config, original } = result;
  const view = narrowed(all, row), { registry, limits, id } = view;
  const elsewhere = whereWhole(result, view);
  const setup = await createSetup(config, registry), { L, R } = setup;
  const [formatL, formatR] = [config.L, config.R].map(({ use }) => extensionOf(use, registry));
  const given = [...setup["L-int"].encode(programs.program).keys()];

  const machine = async (program: unknown, name: string, caption: string): Promise<Html> => {
    const rules = [{ text: L.print(program, formatL), static: false }];
    // deno-fmt-ignore
    return markup`<div id="${id(name)}">
      ${await figure(L.diagram?.(program), caption, name)}
      <details ${!L.diagram && "open"}>
        <summary>Its rules</summary>${listing(rules, caption, `${name}.${formatL}`, elsewhere)}
      </details>
    </div>`;
  };
  const annotated = (program: unknown, name: string, caption: string): Html => {
    const spans = setup["R-spec"].annotate?.(program, given).spans;
    return listing(
      spans ?? [{ text: R.print(program), static: false }],
      caption,
      `${name}.${formatR}`,
      elsewhere,
    );
  };
  const flow = (name: "futamura" | "inversion", side: number): ReturnType<typeof figure> =>
    figure(R.diagram?.(result[name].program), `Control flow of ${EQUATIONS[0][side]}`, name);
  const showing = { format: formatR, id, elsewhere };

  // deno-fmt-ignore
  return markup`
    ${rows.length > 1 && markup`<section id="${id("matrix")}">
      <h2>The matrix</h2>
      <p>
        Every combination of the listed choices. Blocks and costs are those of equation (1). Open a
        row to see its differences and its residuals.
      </p>
      ${matrix(rows, all)}
    </section>`}

    <section id="${id("machines")}">
      <h2>The machine and its inverse</h2>
      <p>
        A reversible machine never forgets where it came from, so it is inverted by turning each rule
        around. ${L.tapes && "A rule moves the head, or is read/write, where □ is a blank."}
      </p>
      ${original && markup`
        ${await figure(original.language.diagram?.(original.program), "Your machine", "original")}
        <p>It need not be reversible, so p is its embedding. ${result.embedding?.note}</p>`}
      ${await machine(programs.program, "machine", "p")}
      ${await machine(programs.inverse, "inverse", "p⁻¹")}
    </section>

    <section id="${id("stepper")}">
      <h2>Step there and back</h2>
      ${stepper(L, result, view)}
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
      ${sideBySide(result, 0, showing)}
      ${!isLarge(result) && markup`<div class="pair">${await flow("futamura", 0)}${await flow("inversion", 1)}</div>`}
      <details ${result.equivalent && !result.alternative.equivalent && "open"}>
        <summary>The residuals of equation (2), which compute p itself</summary>
        ${sideBySide(result.alternative, 1, showing)}
      </details>
    </section>

    <section id="${id("costs")}">
      <h2>What specializing saves</h2>
      ${await costs(result, setup, registry, limits)}
    </section>`;
}
