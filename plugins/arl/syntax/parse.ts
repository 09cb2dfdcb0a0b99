import { type Fault, type Limits, type Source, VolteError } from "../../kit/mod.ts";
import { check } from "./check.ts";
import { PartParser } from "./parse_parts.ts";
import { type Block, block, type Link, link, LINKS, type Program, type Step } from "./tree.ts";

/** Reads a well-formed program, or throws with its syntax errors or else with every fault. */
export function parse(source: Source, limits: Limits): Program {
  const parser = new Parser(source, limits);
  const program = parser.program();
  const faults = [...parser.faults, ...check(program, true)];
  if (faults.length === 0) return program;
  throw new VolteError(inTextOrder(faults));
}

/** Sorts faults by their places. */
export function inTextOrder(faults: Fault[]): Fault[] {
  return faults.sort((a, b) => (a.at?.offset ?? 0) - (b.at?.offset ?? 0));
}

const MOST_ERRORS = 20;

/**
 * Where reading can go on after an error: at a block, or at a line that starts a step or an `if`.
 * It is made only then, since a pattern for all letters would slow each start.
 */
function resumptions(): RegExp {
  return /\/\/.*|"(?:[^"\\\n]|\\.)*"|(?<![\p{L}\p{N}_'’])(\p{L}[\p{L}\p{N}_'’]{0,200}\s*:\s*(?:entry|from|fi)\b)|^[ \t]*(if\b|assert\b|[^\n\r:/]{1,200}(?:<-|<=>|[-+^:]=))/gmu;
}

class Parser extends PartParser {
  readonly faults: Fault[] = [];
  /** Each label that a link names, with its offset. Links hold indices into these at first. */
  readonly #references: [label: string, offset: number][] = [];
  /** Where the current step or link starts, or just inside the label before it. */
  #lineStart = 0;

  program(): Program {
    const declaration = this.declaration(), blocks: Block[] = [];
    try {
      while (blocks.length === 0 || !this.done) {
        if ((blocks.push(this.#block()) & 0xfff) === 0) this.watch.check(this.place());
      }
    } catch (error) {
      throw this.#withLaterErrors(error);
    }
    return { ...declaration, blocks: this.#resolve(blocks) };
  }

  /** A syntax error, and those that are found by reading on after it. */
  #withLaterErrors(error: unknown): unknown {
    const faults: Fault[] = [], resuming = resumptions();
    while (error instanceof VolteError && error.kind === "input") {
      faults.push(...error.faults);
      let found: RegExpExecArray | null;
      resuming.lastIndex = this.#lineStart;
      while (
        (found = resuming.exec(this.text)) && !found[1] && !(found[2] && found.index > this.offset)
      );
      if (!found || faults.length >= MOST_ERRORS) break;
      try {
        this.advance(found.index - this.offset);
        if (found[2]) this.#body();
        while (!this.done) this.#block();
        break;
      } catch (later) {
        error = later;
      }
    }
    return faults.length > 0 ? new VolteError(faults) : error;
  }

  #resolve(blocks: Block[]): Block[] {
    const indices = new Map<string, number>();
    blocks.forEach(({ label, at }, i) => {
      if (indices.getOrInsert(label, i) === i) return;
      this.faults.push({ message: `the label ${label} is used twice`, at, hint: "Rename one." });
    });
    const targets = this.#references.map(([label, offset]) => {
      const index = indices.get(label);
      if (index === undefined) {
        this.faults.push({ message: `there is no block ${label}`, at: this.place(offset) });
      }
      return index ?? -1;
    });
    const resolve = (l: Link | null): Link | null =>
      l && link(l.test, targets[l.yes], targets[l.no], l.at);
    return blocks.map((b) => block(b.label, resolve(b.from), b.steps, resolve(b.jump), b.at));
  }

  #block(): Block {
    const at = this.place();
    this.#lineStart = this.offset + 1;
    const label = this.name("a block's label");
    this.expect(":", "A block starts with its label and a colon, and ends at its jump.");
    const from = this.#link(LINKS.from);
    if (from === undefined) this.expected("entry, from or fi");
    const { steps, jump } = this.#body();
    return block(label, from, steps, jump, at);
  }

  #body(): Pick<Block, "steps" | "jump"> {
    for (const steps: Step[] = [];;) {
      this.#lineStart = this.offset;
      const jump = this.#link(LINKS.jump);
      if (jump !== undefined) return { steps, jump };
      if ((steps.push(this.step()) & 0xfff) === 0) this.watch.check(this.place());
    }
  }

  #link([end, plain, conditional]: readonly string[]): Link | null | undefined {
    const offset = this.offset;
    if (this.keyword(end)) return null;
    const test = this.keyword(conditional) ? this.expression() : null;
    if (!this.keyword(plain)) return test ? this.expected(`an operator or "${plain}"`) : undefined;
    const yes = this.#reference();
    if (test && !this.keyword("else")) this.expected('"else"');
    return link(test, yes, test ? this.#reference() : yes, this.place(offset));
  }

  #reference(): number {
    const offset = this.offset;
    return this.#references.push([this.name("a label"), offset]) - 1;
  }
}
