import { counted, type Fault, printValue } from "../../kit/mod.ts";
import { isShared } from "../../statements/mod.ts";
import {
  checkDeclaration,
  checkLinear,
  checkStep,
  declared,
  eachLeaf,
  type Report,
  type Variable,
} from "../mod.ts";
import { groupsFrom } from "./calls.ts";
import { resolve, type Resolved } from "./resolve.ts";
import {
  type Binding,
  bodiesIn,
  type Body,
  type Call,
  type Case,
  keyOf,
  type Procedure,
  type Structured,
} from "./tree.ts";

/** Every reason why a program is not well formed. */
export function check(program: Structured): Fault[] {
  const faults: Fault[] = [];
  const report: Report = (message, at, hint) => void faults.push({ message, at, hint });
  checkDeclaration(program, report);
  const byName = new Map<string, Procedure>();
  for (const procedure of program.procedures) {
    const { name, parameters, at } = procedure;
    if (byName.getOrInsert(name, procedure) !== procedure) {
      report(`the procedure ${name} is defined twice`, at, "Rename one.");
    }
    for (const twice of repeated(parameters)) {
      report(`${twice.name} stands twice among the parameters`, twice.at);
    }
  }
  const main = byName.get("main");
  if (!main) report("there is no procedure main", program.at, "A run starts in procedure main().");
  else if (main.parameters.length > 0) {
    report("main takes no parameters", main.at, "It sees the variables of the first line.");
  }
  for (const { body } of program.procedures) checkBody(body, byName, report);
  checkAliases(program, resolve(program, undefined, report), report);
  return faults;
}

/** The procedures that no run can reach. */
export function warnings(program: Structured): Fault[] {
  const procedures = resolve(program);
  const reached = new Set(groupsFrom([procedures.get("main")!], procedures).flat());
  return [...procedures.values()].filter((procedure) => !reached.has(procedure))
    .map(({ name, at }) => ({ message: `the procedure ${name} is never called from main`, at }));
}

function repeated(variables: readonly Variable[]): Variable[] {
  const seen = new Set<string>();
  return variables.filter(({ name }) => seen.size === seen.add(name).size);
}

function checkBody(body: Body, procedures: ReadonlyMap<string, Procedure>, report: Report): void {
  for (const s of body) {
    if (s.kind === "call") checkCall(s, procedures, report);
    else if (s.kind === "local") checkLocal(s.entry, s.exit, report);
    else if (s.kind === "match") checkCases(s.cases, report);
    else if (!isShared(s)) checkStep(s, report);
    for (const inner of bodiesIn(s)) checkBody(inner, procedures, report);
  }
}

function checkCall(
  { name, args, at }: Call,
  procedures: ReadonlyMap<string, Procedure>,
  report: Report,
): void {
  const parameters = procedures.get(name)?.parameters.map(({ name }) => name);
  if (!parameters) {
    report(
      `there is no procedure ${name}`,
      at,
      `Choose from ${[...procedures.keys().take(20)].join(", ")}.`,
    );
  } else if (parameters.length !== args.length) {
    report(
      `${name} takes ${counted(parameters.length, "argument")}, but is given ${args.length}`,
      at,
      `It is procedure ${name}(${parameters.join(", ")}).`,
    );
  }
  for (const twice of repeated(args.filter((argument) => argument.kind === "variable"))) {
    report(`${twice.name} is passed twice`, twice.at, "One variable may not have two names.");
  }
}

function checkLocal(entry: Binding, exit: Binding, report: Report): void {
  const { name } = entry.variable;
  if (exit.variable.name !== name) {
    report(
      `this delocal names ${exit.variable.name}, but its local names ${name}`,
      exit.variable.at,
      "The variable that came last goes first.",
    );
  }
  for (const { value } of [entry, exit]) {
    eachLeaf(value, (leaf) => {
      if (leaf.kind !== "variable" || leaf.name !== name) return;
      report(`${name} stands in its own value`, leaf.at, "That could not be undone.");
    });
  }
}

function checkCases(cases: readonly Case[], report: Report): void {
  const seen = { entry: new Set<string>(), exit: new Set<string>() };
  for (const own of cases) {
    // Without a yield, one pattern stands for both, and its faults are told once.
    let told = false;
    for (const side of ["entry", "exit"] as const) {
      const { pattern, at } = own[side], key = keyOf(pattern), keys = seen[side];
      const isRepeat = side === "exit" && own.exit === own.entry;
      if (!isRepeat) checkLinear(pattern, at, report);
      const text = key && printValue(key.value);
      const isFine = key
        ? keys.size < keys.add(`${key.isHead} ${text}`).size
        : own === cases.at(-1);
      if (isFine || (isRepeat && told)) continue;
      told = true;
      if (!key) {
        const hint = "A key is a constant such as 'a, alone or at the head of a pair.";
        report("this pattern has no key, so its case must come last", at, hint);
      } else if (side === "entry") report(`two cases have the key '${text}`, at);
      else {
        const hint = "Going backward, the key is all that tells which case it was.";
        report(`two cases yield the key '${text}`, at, hint);
      }
    }
  }
}

/** A declared variable may not be passed to a procedure that reaches it by its own name too. */
function checkAliases(
  program: Structured,
  procedures: ReadonlyMap<string, Resolved>,
  report: Report,
): void {
  const globals = new Set(declared(program));
  const passings = [...procedures.values()].flatMap(({ calls }) => calls).flatMap((call) =>
    call.args.flatMap((arg) =>
      arg.kind === "variable" && globals.has(arg.name) ? { call, arg } : []
    )
  );
  const bits = new Map<string, bigint>(), reach = new Map<string, bigint>();
  for (const { arg } of passings) bits.getOrInsertComputed(arg.name, () => BigInt(bits.size));
  for (const group of groupsFrom(procedures.values(), procedures)) {
    let mask = 0n;
    for (const { globals, calls } of group) {
      for (const name of globals) if (bits.has(name)) mask |= 1n << bits.get(name)!;
      for (const { name } of calls) mask |= reach.get(name) ?? 0n;
    }
    for (const { name } of group) reach.set(name, mask);
  }
  for (const { call, arg: { name, at } } of passings) {
    if (((reach.get(call.name) ?? 0n) >> bits.get(name)! & 1n) === 0n) continue;
    const how = procedures.get(call.name)!.globals.has(name) ? "" : ", through a call";
    report(
      `${name} is passed to ${call.name}, which also reaches it by its own name${how}`,
      at,
      "One variable may not have two names.",
    );
  }
}
