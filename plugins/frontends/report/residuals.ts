import { diffArrays } from "diff";
import { type Equation, grouped } from "../../kit/mod.ts";
import { download, type Html, type Id, markup } from "../shared/html.ts";
import { EQUATIONS } from "../shared/verdict.ts";
import { READABLE_LINES } from "./figures.ts";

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

function line({ sides: [left, right], differs }: Row): Html {
  return differs
    ? markup`<tr class="differs"><td>${left}</td><td class="sign">≠</td><td>${right}</td></tr>`
    : markup`<tr><td>${left}</td><td class="sign"></td><td>${right}</td></tr>`;
}

/** Both residuals line by line. Lines that differ are marked by ≠ as well as by colour. */
export function sideBySide(equation: Equation, format: string, id: Id): Html {
  const rows = aligned(equation), first = rows.findIndex(({ differs }) => differs);
  const from = rows.length > READABLE_LINES ? Math.max(0, first - 10) : 0;
  const shown = rows.slice(from, from + READABLE_LINES);
  const [left, right] = (["futamura", "inversion"] as const).map((name, side) => {
    const link = download(`${name}.${format}`, equation[name].text, "text");
    return markup`<th id="${id(name)}" scope="col">${EQUATIONS[0][side]} ${link}</th>`;
  });
  // deno-fmt-ignore
  return markup`<div class="diff" tabindex="0" role="region" aria-label="Both residuals"><table>
    <thead><tr>${left}<td class="sign"></td>${right}</tr></thead>
    <tbody>${shown.map(line)}</tbody>
  </table></div>
  ${shown.length < rows.length && markup`<p class="aside">
    Lines ${grouped(from + 1)} to ${grouped(from + shown.length)} of ${grouped(rows.length)}.
    The downloads are whole.
  </p>`}`;
}
