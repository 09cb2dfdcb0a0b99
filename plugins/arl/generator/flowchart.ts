/** Builds the text of a well-formed program from steps, diamonds and loops. */
import { LINKS } from "../syntax/mod.ts";

interface Box {
  readonly label: string;
  readonly steps: string[];
  readonly fi?: string;
  if?: string;
}

/** An arm is 0 for true, or for a link without a test, and 1 for false. */
interface Edge {
  readonly from: Box;
  readonly leaves: number;
  to: Box;
  arrives: number;
}

export class TextBuilder {
  readonly edges: Edge[] = [];
  readonly #boxes: Box[] = [];
  #here: Box = this.#start();

  add(...steps: string[]): void {
    this.#here.steps.push(...steps);
  }

  /** `arm` is called for each of the two arms. */
  diamond(test: string, fi: string, arm: () => void): void {
    const top = this.#here;
    top.if = test;
    const lasts = [0, 1].map((leaves) => (this.#goOn(top, leaves), arm(), this.#here));
    const bottom = this.#here = this.#start(fi);
    lasts.forEach((from, arrives) => this.edges.push({ from, leaves: 0, to: bottom, arrives }));
  }

  /** `fi` holds on entering the loop, and `test` on leaving it. */
  loop(fi: string, test: string, body: () => void): void {
    const head = this.#goOn(this.#here, 0, fi);
    head.if = test;
    this.#goOn(head, 1);
    body();
    this.edges.push({ from: this.#here, leaves: 0, to: head, arrives: 1 });
    this.#goOn(head, 0);
  }

  /** Starts a new block. A test on this one edge has two equal labels. */
  divide(test?: string, fi?: string): void {
    this.#here.if = test;
    this.#goOn(this.#here, 0, fi);
  }

  /** Swaps the targets of two edges. That makes a program unstructured, or leaves islands. */
  cross(e: Edge, f: Edge): void {
    const exists = (from: Box, to: Box): boolean =>
      this.edges.some((edge) => edge !== e && edge !== f && edge.from === from && edge.to === to);
    if (exists(e.from, f.to) || exists(f.from, e.to)) return;
    [e.to, e.arrives, f.to, f.arrives] = [f.to, f.arrives, e.to, e.arrives];
  }

  toString(): string {
    const ends = new Map(this.#boxes.map((box) => [box, { from: [""], jump: [""] }]));
    for (const { from, leaves, to, arrives } of this.edges) {
      ends.get(from)!.jump[leaves] = to.label;
      ends.get(to)!.from[arrives] = from.label;
    }
    const link = (side: "from" | "jump", [yes, no = yes]: string[], test?: string): string => {
      const [end, plain, conditional] = LINKS[side];
      if (!yes) return end;
      return test ? `${conditional} ${test} ${plain} ${yes} else ${no}` : `${plain} ${yes}`;
    };
    return [...ends].map(([box, { from, jump }]) =>
      [
        `${box.label}: ${link("from", from, box.fi)}`,
        ...box.steps,
        link("jump", jump, box.if),
      ].join("\n  ")
    ).join("\n");
  }

  #start(fi?: string): Box {
    const box = { label: `b${this.#boxes.length}`, steps: [], fi };
    this.#boxes.push(box);
    return box;
  }

  #goOn(from: Box, leaves: number, fi?: string): Box {
    this.edges.push({ from, leaves, to: this.#here = this.#start(fi), arrives: 0 });
    return this.#here;
  }
}
