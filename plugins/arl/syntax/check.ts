import type { Fault, Place } from "../../kit/mod.ts";
import { declared, eachLeaf, eachLeafOfBlock, ends } from "./traverse.ts";
import type { Block, Declaration, Expression, Link, Program, Step } from "./tree.ts";

/** Takes one fault. */
export type Report = (message: string, at?: Place, hint?: string) => void;

/** No name is declared twice. */
export function checkDeclaration(program: Declaration, report: Report): void {
  for (const list of ["inputs", "outputs", "temporaries"] as const) {
    const seen = new Set<string>();
    for (const name of program[list]) {
      if (seen.has(name)) report(`${name} stands twice among the ${list}`, program.at);
      seen.add(name);
    }
  }
  const temporaries = new Set(program.temporaries);
  for (const name of new Set([...program.inputs, ...program.outputs])) {
    if (temporaries.has(name)) {
      report(`${name} is a temporary, and also an input or output`, program.at);
    }
  }
}

/** A pattern holds each variable once. */
export function checkLinear(pattern: Expression, at: Place | undefined, report: Report): void {
  if (pattern.kind !== "binary") return;
  const seen = new Set<string>();
  eachLeaf(pattern, (leaf) => {
    if (leaf.kind !== "variable") return;
    if (seen.has(leaf.name)) report(`${leaf.name} stands twice in one pattern`, leaf.at ?? at);
    seen.add(leaf.name);
  });
}

/** A step can be undone. */
export function checkStep(step: Step, report: Report): void {
  if (step.kind === "replace") {
    checkLinear(step.left, step.at, report);
    checkLinear(step.right, step.at, report);
  } else if (step.kind === "update") {
    eachLeaf(step.value, (leaf) => {
      if (leaf.kind !== "variable" || leaf.name !== step.target.name) return;
      report(
        `${leaf.name} stands on both sides of an update`,
        leaf.at ?? step.at,
        "Such a step could not be undone.",
      );
    });
  }
}

/** Every reason why a program is not well formed. The parser reports `dangling` links itself. */
export function check(program: Program, dangling = false): Fault[] {
  const { blocks } = program;
  const faults: Fault[] = [];
  const report: Report = (message, at, hint) => void faults.push({ message, at, hint });

  checkDeclaration(program, report);
  for (const [side, word] of [["from", "entry"], ["jump", "exit"]] as const) {
    const [first, ...more] = blocks.filter((block) => block[side] === null);
    if (!first) report(`the program has no ${word}`, program.at);
    for (const { label, at } of more) {
      report(
        `${label} is a second ${word}, after ${first.label}`,
        at,
        `A program has one ${word}.`,
      );
    }
  }

  const checkLink = (index: number, link: Link | null, back: "from" | "jump"): void => {
    const { label } = blocks[index];
    if (link && !link.test && link.yes !== link.no) {
      report(`${label} has two links but no test`, link.at);
    }
    for (const end of ends(link)) {
      const other: Block | undefined = blocks[end];
      if (!other) {
        if (!dangling) report(`${label} is linked to a block that does not exist`, link!.at);
        continue;
      }
      const answer = other[back];
      if (
        answer && (answer.yes === index || answer.no === index || answer.yes < 0 || answer.no < 0)
      ) continue;
      report(
        back === "from"
          ? `${label} jumps to ${other.label}, but ${other.label} does not come from ${label}`
          : `${label} comes from ${other.label}, but ${other.label} does not jump to ${label}`,
        link!.at,
        "Each jump needs its come-from, and each come-from its jump.",
      );
    }
  };

  const names = new Set(declared(program));
  blocks.forEach((block, index) => {
    checkLink(index, block.from, "jump");
    checkLink(index, block.jump, "from");
    for (const step of block.steps) checkStep(step, report);
    eachLeafOfBlock(block, (leaf) => {
      if (leaf.kind !== "variable" || names.has(leaf.name)) return;
      report(
        `${leaf.name} is not declared`,
        leaf.at ?? block.at,
        "Add it to the inputs, the outputs or with (…).",
      );
    });
  });
  return faults;
}
