/** Tells the moments of a lowering's run as those of its source. */
import type { Moment, Store, Tracer, Value } from "../../kit/mod.ts";
import { declared, invertStep } from "../mod.ts";
import { asWritten } from "./failure.ts";
import { resolve } from "./resolve.ts";
import { type Frame, type Role, type Scope, scopeOf, spelling } from "./roles.ts";
import { Site } from "./site.ts";
import { type Structured, variablesIn } from "./tree.ts";

/** The frames around one, outermost first, as far as the lowering alone tells them. */
function framesTo(frame: Frame | undefined): Frame[] {
  const frames: Frame[] = [];
  for (; frame; frame = frame.outer) frames.push(frame);
  return frames.reverse();
}

const WORDS = {
  if: ["fi", "if"],
  from: ["until", "from"],
  local: ["delocal", "local"],
  case: ["yield", "case"],
} as const;

/** A statement as it is being run. What the source does not show is told only if it fails. */
function actionOf(role: Role, backward: boolean, failed?: boolean): string | undefined {
  const isEntering = "entry" in role && role.entry !== backward ? 1 : 0;
  switch (role.kind) {
    case "step":
      return asWritten.step(backward ? invertStep(role.step) : role.step);
    case "if":
    case "from":
      return `${WORDS[role.kind][isEntering]} ${asWritten.expression(role.test)}`;
    case "case":
      return `${WORDS.case[isEntering]} ${asWritten.pattern(role.side.pattern)}`;
    case "local":
      return `${WORDS.local[isEntering]} ${asWritten.binding(role.binding)}`;
    case "local check":
      return failed ? actionOf({ ...role, kind: "local" }, backward) : undefined;
    case "argument":
      return failed ? asWritten.expression(role.binding.value) : undefined;
    default:
      return failed ? "subject" in role ? `match ${spelling(role.subject)}` : "end" : undefined;
  }
}

/** The variables that statements can see, under the names that they have there. */
function visible(program: Structured, scope: Scope, store: Store): Store {
  const { procedure, bound } = scope.frame, scopes: Scope[] = [];
  const globals = procedure.name === "main" ? declared(program) : procedure.globals;
  const seen = new Map<string, Value>([...globals].map((name) => [name, store.get(name)!]));
  for (let own: Scope | undefined = scope; own; own = own.outer) scopes.push(own);
  for (const own of scopes.reverse().flatMap(({ variables }) => variables)) {
    seen.set(spelling(own), store.get(bound.get(own.name) ?? own.name) ?? null);
  }
  return seen;
}

/** A tracer for the lowering of a program. Its first moment names every variable. */
export function translating(program: Structured, tracer: Tracer): Tracer {
  let frames: Frame[] | undefined, last: Store = new Map();
  const isBackward = (frame: Frame): boolean => frame.backward !== Boolean(program.backward);
  const labelOf = (frame: Frame): string => frame.procedure.name + (isBackward(frame) ? "⁻¹" : "");
  const tellCall = (frame: Frame, isEntering: boolean, steps: number, store: Store): void => {
    const { name, args, at } = frame.call!, word = isBackward(frame) ? "uncall" : "call";
    const list = args.map((argument) => asWritten.expression(argument)).join(", ");
    const action = isEntering ? `${word} ${name}(${list})` : `return from ${name}`;
    const seen = visible(program, scopeOf(frame), store);
    if (tracer.control) tracer({ steps, label: labelOf(frame.outer!), action, at, store: seen });
  };
  let lastSteps = 0;
  /** An inlined call leaves no step, so it shows in the frames of the steps before and after. */
  const moveTo = (now: Frame[]): void => {
    const common = now.findLastIndex((frame, i) => frames![i] === frame) + 1 || 1;
    for (const frame of frames!.slice(common).reverse()) tellCall(frame, false, lastSteps, last);
    for (const frame of now.slice(common)) tellCall(frame, true, lastSteps, last);
    frames = now;
  };

  const take = (moment: Moment): void => {
    const { steps, at, store = new Map(), failed, tested, result } = moment;
    if (!frames && moment.action === "") {
      const all = new Map<string, Value>(declared(program).map((name) => [name, store.get(name)!]));
      resolve(program, (name) => (all.getOrInsert(name, null), name));
      tracer({ ...moment, label: program.backward ? "main⁻¹" : "main", store: all });
    }
    frames ??= [];
    if (at instanceof Site && (at.role.kind !== "plumbing" || failed !== undefined)) {
      const { role, scope, backward } = at, isEnd = role.kind === "plumbing";
      const action = actionOf(role, backward, failed);
      if (role.kind === "call") {
        const isEntering = role.entry !== backward, now = framesTo(scope.frame);
        moveTo(isEntering ? now : []);
        tellCall(role.callee, isEntering, steps, store);
        frames = isEntering ? [] : now;
      } else moveTo(framesTo(scope.frame).slice(0, isEnd ? 1 : undefined));
      if (action) {
        tracer({
          steps,
          label: labelOf(isEnd ? frames[0] : scope.frame),
          action,
          at,
          store: visible(program, scope, store),
          tested: tested && variablesIn(at.parts).map(spelling),
          result: result?.replace(/,.*/, ""),
          failed,
        });
      }
      lastSteps = steps;
    }
    last = store;
  };
  return Object.assign(take, { from: tracer.from, control: tracer.control });
}
