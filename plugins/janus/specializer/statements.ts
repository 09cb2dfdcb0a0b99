/** Specializes conditionals, loops and local variables. */
import { grouped } from "../../kit/mod.ts";
import type { Condition, From, If } from "../../statements/mod.ts";
import type { Body, Declaration, Parts, Statement } from "../mod.ts";
import { Calls } from "./calls.ts";
import type { Evaluator } from "./expressions.ts";
import type { Job } from "./job.ts";
import { type Cell, type Content, inOrder, same, type Variable, whole } from "./memory.ts";
import { Steps } from "./steps.ts";

const TOO_SMALL = "an array is too small";

/** An arm under an unknown test. */
interface Arm {
  readonly body: Statement[];
  readonly changes: ReadonlyMap<Cell, Content | undefined>;
  readonly dead: boolean;
}

export class Statements {
  readonly calls: Calls;
  readonly #steps: Steps;

  constructor(readonly job: Job) {
    this.#steps = new Steps(job);
    this.calls = new Calls(job, this);
  }

  body(body: Body, here: Evaluator): void {
    const { job } = this;
    job.depth++;
    for (let i = 0; i < body.length && !job.dead; i++) this.#statement(body[i], here);
    job.depth--;
  }

  #statement(s: Statement, here: Evaluator, counts = false): void {
    const { job } = this, { source } = job;
    job.charge(1);
    switch (s.kind) {
      case "if":
        return this.#if(s, here);
      case "from":
        return this.#unroll(s, here) ? undefined : this.#loop(s, here);
      case "iterate":
        return this.#statement(source.expanded(s), here, true);
      case "local": {
        const { written } = source.typing.survey, { entry, exit } = s;
        const constant = !counts && !written.has(entry) && !written.has(exit);
        return this.local(entry, exit, constant, here, (variable) => {
          here.frame.bind(entry, whole(variable));
          try {
            this.body(s.body, here);
          } finally {
            here.frame.unbind(entry);
          }
        });
      }
      case "call":
        return this.calls.call(s, here);
      default:
        return this.#steps.step(s, here);
    }
  }

  #assert({ test, at }: Condition<Parts>, wanted: boolean, here: Evaluator): void {
    if (!this.job.dead) this.job.assert(here.truth(test) ?? here.test(test), wanted, at);
  }

  #filled({ test, at }: Condition<Parts>, here: Evaluator): Condition<Parts> {
    return { test: here.test(test), at };
  }

  #if(s: If<Parts>, here: Evaluator): void {
    const { job } = this, taken = here.truth(s.entry.test);
    if (taken !== undefined) {
      this.body(taken ? s.yes : s.no, here);
      return this.#assert(s.exit, taken, here);
    }
    const entry = this.#filled(s.entry, here);
    const arms = [this.#arm(s.yes, here), this.#arm(s.no, here)];
    const live = arms.filter(({ dead }) => !dead);
    this.#join(live);
    let exit = entry;
    if (live.length > 0) {
      const lifts = job.writer.capture(() => exit = this.#filled(s.exit, here));
      for (const { body } of live) lifts.forEach((lift) => body.push(lift));
    }
    job.emit({ kind: "if", entry, yes: arms[0].body, no: arms[1].body, exit });
    job.dead = live.length === 0;
  }

  #arm(source: Body, here: Evaluator): Arm {
    const { job } = this, restore = job.save(), { mark } = job.memory;
    job.guards++;
    const body = job.writer.capture(() => this.body(source, here));
    const arm = { body, changes: job.memory.changes(mark), dead: job.dead };
    restore();
    return arm;
  }

  /** A cell stays known if all arms agree on it. Otherwise each sets it at its end. */
  #join(arms: readonly Arm[]): void {
    const { memory, writer } = this.job;
    for (const cell of inOrder(new Set(arms.flatMap(({ changes }) => [...changes.keys()])))) {
      const values = arms.map(({ changes }) => changes.has(cell) ? changes.get(cell) : cell.value);
      const agree = values.every((value) => same(value, values[0]));
      values.forEach((value, i) => {
        if (agree || value === undefined) return;
        for (const s of writer.setting({ ...cell, value })) arms[i].body.push(s);
      });
      memory.set(cell, agree ? values[0] : undefined);
    }
  }

  /** Unrolls a whole loop or none of it, since its assertion lets nobody enter it halfway. */
  #unroll(s: From<Parts>, here: Evaluator): boolean {
    const { job } = this, restore = job.save();
    for (let turn = 0; turn <= job.unroll && !job.exhausted; turn++) {
      job.charge(1);
      this.#assert(s.entry, turn === 0, here);
      this.body(s.forth, here);
      const ends = job.dead || here.truth(s.exit.test);
      if (ends) return true;
      if (ends === undefined) {
        restore();
        return false;
      }
      this.body(s.back, here);
    }
    restore();
    const hint = `R-spec.unroll, now ${grouped(job.unroll)}, sets the bound.`;
    job.note("this loop stays a loop, since unrolling has reached its bound", s.entry.at, hint);
    return false;
  }

  /** Whatever a turn changes is lifted before the loop, until a turn changes nothing that is known. */
  #loop(s: From<Parts>, here: Evaluator): void {
    const { job } = this, { memory, writer } = job;
    for (;;) {
      if (job.exhausted) {
        for (const part of here.frame.parts.values()) {
          if (!part.variable.constant) job.liftAll(part);
        }
      }
      const entry = this.#filled(s.entry, here), restore = job.save(), start = memory.mark;
      let exit = entry;
      job.guards++;
      const forth = writer.capture(() => {
        this.body(s.forth, here);
        if (!job.dead) exit = this.#filled(s.exit, here);
      });
      const middle = memory.mark, stays = job.dead || here.truth(s.exit.test) === false;
      const back = writer.capture(() => this.body(s.back, here));
      const changed = job.dead ? [] : inOrder(memory.changes(start).keys());
      if (changed.length === 0) {
        memory.undo(middle);
        job.guards--;
        job.dead = stays;
        return job.emit({ kind: "from", entry, forth, back, exit });
      }
      restore();
      for (const { declared } of new Set(changed.map(({ owner }) => owner))) {
        job.noteUnknown(declared, "loop", s.entry.at);
      }
      for (const cell of changed) job.lift(cell);
    }
  }

  /** Does `work` with a new variable. The residual declares that only if it mentions it. */
  local(
    first: Declaration,
    last: Declaration,
    constant: boolean,
    here: Evaluator,
    work: (variable: Variable) => void,
  ): void {
    const { job } = this, { writer } = job, start = here.declared(first);
    if (!start) return job.fail(TOO_SMALL, first.at);
    const name = writer.fresh(first.name), entry = here.declaration(first, name);
    const known = job.dynamic.includes(first.name) ? { sizes: start.sizes } : start;
    const variable = job.memory.create(name, first, known, { constant });
    const from = writer.statements.length;
    writer.names.add(name);
    try {
      work(variable);
      const exit = job.dead ? undefined : this.#end(variable, last, here);
      if (!variable.used) return;
      const body = writer.statements.splice(from);
      if (first.type === "stack" && `${job.source.typing.survey.held(first)}` !== "int") {
        body.unshift(writer.typesOf(variable));
      }
      job.emit({ kind: "local", entry, body, exit: exit ?? entry });
    } finally {
      writer.names.delete(name);
      variable.ended = true;
    }
  }

  /** Checks a variable's last value, or returns the declaration that will. */
  #end(variable: Variable, last: Declaration, here: Evaluator): Declaration | undefined {
    const { job } = this, { cells, sizes, used, name } = variable, end = here.declared(last);
    if (!end) job.fail(TOO_SMALL, last.at);
    else if (used || !end.values) {
      job.liftAll(whole(variable));
      return here.declaration(last, name);
    } else if (
      `${sizes}` !== `${end.sizes}` || cells.some(({ value }, i) => !same(value, end.values![i]))
    ) job.fail("a variable does not end as it must", last.at);
  }
}
