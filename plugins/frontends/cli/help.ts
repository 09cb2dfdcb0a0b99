import type { Definition } from "./command.ts";
import { type Flag, flagName, SHARED } from "./flags.ts";
import { table } from "./terminal.ts";

function flagTable(flags: Readonly<Record<string, Flag>>): string {
  return table(
    Object.entries(flags).map((
      [field, { short, value, help }],
    ) => [`  ${short ? `-${short}, ` : ""}--${flagName(field)} ${value ?? ""}`, help]),
  );
}

export function commandHelp(
  name: string,
  { operands, summary, examples, flags }: Definition,
): string {
  return [
    `Usage: ${["volte", name, operands, "[FLAG…]"].filter(Boolean).join(" ")}\n`,
    `${summary.replace(/^./, (letter) => letter.toUpperCase())}.\n`,
    ...flags ? [`Flags:\n${flagTable({ ...flags })}`] : [],
    `Flags of every command:\n${flagTable(SHARED)}`,
    `Examples:\n${examples.map((line) => `  volte ${line}\n`).join("")}`,
  ].join("\n");
}

export function overview(commands: readonly (readonly [string, Definition])[]): string {
  return `Usage: volte COMMAND [OPERAND…] [FLAG…]

The workbench for inverting and specializing reversible programs.

${table(commands.map(([name, { summary }]) => [`  ${name}`, summary]))}
A program is a file, a built-in name, or - for standard input.
Exit status: 0 yes, 1 no, 2 bad input, usage or output, 3 a limit or no answer.
Start with volte experiment. Every command has --help.
`;
}
