/** Signs that other languages have, and how ARL says the same. */
const SAYINGS: Readonly<Record<string, string>> = {
  "<=>": "To swap x and y, write (x . y) <- (y . x).",
  "<=": "For a <= b, write !(a > b). A replacement is written with <-.",
  ">=": "For a >= b, write !(a < b).",
  "!=": "For a != b, write !(a = b).",
  "<>": "For a <> b, write !(a = b).",
  "==": "Equality is a single =.",
  ":=": "No value may be overwritten. If x is nil, x ^= e sets it.",
  "*=": "The updates are +=, -= and ^=.",
  "/=": "The updates are +=, -= and ^=.",
  "%": "For a % b, write a - a / b * b.",
};

const SIGN = new RegExp(Object.keys(SAYINGS).map(RegExp.escape).join("|"), "y");

/** The foreign sign that stands at an offset, if any, with a hint. */
export function foreignAt(text: string, offset: number): [sign: string, hint: string] | undefined {
  SIGN.lastIndex = offset;
  const sign = SIGN.exec(text)?.[0];
  return sign ? [sign, SAYINGS[sign]] : undefined;
}
