import { diffArrays } from "diff";
import { type Equation, EQUATIONS, formatPlace, grouped, locate } from "../../core/mod.ts";
import { READABLE_LINES } from "./figures.ts";
import { type Content, download, type Html, markup } from "./html.ts";

interface Row {
  readonly sides: readonly (string | undefined)[];
  readonly differs: boolean;
}

function zipped(
  left: readonly string[],
  right: readonly string[],
  differs: (i: number) => boolean,
): Row[] {
  return Array.from(
    { length: Math.max(left.length, right.length) },
    (_, i) => ({ sides: [left[i], right[i]], differs: differs(i) }),
  );
}

function aligned({ equivalent, futamura, inversion }: Equation): Row[] {
  const [left, right] = [futamura, inversion].map(({ text }) => text.trimEnd().split("\n"));
  const changes = equivalent ? undefined : diffArrays(left, right, { timeout: 500 });
  if (!changes) return zipped(left, right, (i) => !equivalent && left[i] !== right[i]);
  return changes.flatMap(({ value, added, removed }, i) => {
    if (removed) {
      return zipped(value, changes[i + 1]?.added ? changes[i + 1].value : [], () => true);
    }
    return added
      ? (changes[i - 1]?.removed ? [] : zipped([], value, () => true))
      : zipped(value, value, () => false);
  });
}

/** Where the residuals first differ, traced to the interpreter and the machine. */
export function firstDifference({ difference }: Equation, index: number): Content {
  return difference &&
    markup`<div class="pair first">${
      difference.map(({ lines, line, at, serves }, side) =>
        markup`
    <div><h3>First difference in ${EQUATIONS[index][side]}</h3><pre>${lines[line].trim()}</pre>
    <p>${
          at &&
          markup`From ${formatPlace(at)}, <code>${locate(at).text.trim().slice(0, 120)}</code>`
        }${serves && markup`${at ? ", for" : "For"} ${serves}`}</p></div>`
      )
    }</div>`;
}

/** Both residuals line by line. Lines that differ are marked by ≠ as well as by colour. */
export function sideBySide(equation: Equation, format: string, id: (name: string) => string): Html {
  const rows = aligned(equation);
  const first = rows.findIndex(({ differs }) => differs);
  const from = rows.length > READABLE_LINES ? Math.max(0, first - 10) : 0,
    shown = rows.slice(from, from + READABLE_LINES);
  const heads = (["futamura", "inversion"] as const).map((name, side) =>
    markup`<th id="${id(name)}" scope="col">${EQUATIONS[0][side]} ${
      download(`${name}.${format}`, equation[name].text, "text")
    }</th>`
  );
  return markup`<div class="diff" tabindex="0" role="region" aria-label="Both residuals"><table>
<thead><tr>${heads[0]}<td class="sign"></td>${heads[1]}</tr></thead><tbody>
${
    shown.map(({ sides: [left, right], differs }) =>
      markup`<tr${differs && markup` class="differs"`}><td>${left}</td><td class="sign">${
        differs && "≠"
      }</td><td>${right}</td></tr>`
    )
  }
</tbody></table></div>
${
    shown.length < rows.length &&
    markup`<p class="aside">Lines ${grouped(from + 1)} to ${grouped(from + shown.length)} of ${
      grouped(rows.length)
    }. The downloads are whole.</p>`
  }`;
}
