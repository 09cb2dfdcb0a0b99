import { diffArrays } from "npm:diff@10.0.1";
import { type Equation, grouped } from "../../../kit/mod.ts";
import { type Html, type Id, markup } from "../../shared/html.ts";
import { EQUATIONS } from "../../shared/verdict.ts";
import { clipLine, MOST_BLOCKS, MOST_LINES, MOST_SAVED, offer } from "../bounds.ts";

interface Line {
  readonly sides: readonly (string | undefined)[];
  readonly differs: boolean;
}

function zipped(
  left: readonly string[],
  right: readonly string[],
  differs: boolean,
): Line[] {
  return Array.from(
    { length: Math.max(left.length, right.length) },
    (_, i) => ({ sides: [left[i], right[i]], differs }),
  );
}

function aligned(left: string[], right: string[]): Line[] {
  const changes = diffArrays(left, right);
  return changes.flatMap(({ value, added, removed }, i) => {
    if (removed) {
      return zipped(value, changes[i + 1]?.added ? changes[i + 1].value : [], true);
    }
    return added
      ? (changes[i - 1]?.removed ? [] : zipped([], value, true))
      : zipped(value, value, false);
  });
}

function line({ sides, differs }: Line): Html {
  const [left, right] = sides.map((text) => text && clipLine(text));
  return differs
    ? markup`<tr class="differs"><td>${left}</td><td class="sign">≠</td><td>${right}</td></tr>`
    : markup`<tr><td>${left}</td><td class="sign"></td><td>${right}</td></tr>`;
}

/** How to show a pair of residuals. */
interface Showing {
  readonly format: string;
  readonly id: Id;
  /** Tells where they are whole. */
  readonly elsewhere: Html;
  /** The part of a listing's room that they get, where a page has many. */
  readonly share?: number;
}

export function isLarge({ futamura, inversion }: Equation, share = 1): boolean {
  return Math.max(futamura.blocks, inversion.blocks) > MOST_BLOCKS * share;
}

/** Both residuals line by line. Lines that differ are marked by ≠ as well as by colour. */
export function sideBySide(equation: Equation, index: number, showing: Showing): Html {
  const { format, id, elsewhere, share = 1 } = showing, { equivalent } = equation;
  const names = ["futamura", "inversion"] as const, suffix = index > 0 ? `-${index + 1}` : "";
  const [one, other] = names.map((name) => id(name + suffix));
  if (isLarge(equation, share)) {
    return markup`<p class="summary" id="${one}"><span id="${other}">They are too long to list.</span> ${elsewhere}</p>`;
  }
  const texts = names.map((name) => equation[name].text);
  const [left, right] = texts.map((text) => text.trimEnd().split("\n"));
  const length = Math.max(left.length, right.length);
  const most = Math.max(Math.ceil(MOST_LINES * share), 40);
  const first = equivalent || length <= most ? 0 : left.findIndex((text, i) => text !== right[i]);
  // Only what is shown is lined up, so that the work is small and the marks are always the same.
  const from = Math.max(0, first - 10), to = Math.min(from + most, length);
  const [these, those] = [left, right].map((lines) => lines.slice(from, to));
  const rows = equivalent ? zipped(these, those, false) : aligned(these, those);
  // Where the cut falls on different lines, the last ones only seem to have no partner.
  while (to < length && rows.length > most && rows.at(-1)!.differs) rows.pop();
  const links = names.map((name, side) =>
    offer(`${name}${suffix}.${format}`, texts[side], "text", MOST_SAVED * share)
  );
  const head = (own: string, side: number): Html =>
    markup`<th id="${own}" scope="col">${EQUATIONS[index][side]} ${links[side]}</th>`;
  const whole = links.every(Boolean);
  // deno-fmt-ignore
  return markup`<div class="diff" tabindex="0" role="region" aria-label="The residuals of equation (${index + 1})"><table>
    <thead><tr>${head(one, 0)}<td class="sign"></td>${head(other, 1)}</tr></thead>
    <tbody>${rows.map(line)}</tbody>
  </table></div>
  ${(to - from < length || !whole) && markup`<p class="aside">
    Lines ${grouped(from + 1)} to ${grouped(to)} of ${grouped(length)}.
    ${whole ? "The downloads are whole." : elsewhere}
  </p>`}`;
}
