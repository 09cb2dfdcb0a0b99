import assert from "node:assert/strict";
import { cpSync, existsSync, globSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { execute, file, folder, ROOT, volte, withVolteOnPath } from "./support.ts";

const pages = ["README.md", "CHANGELOG.md", ...globSync("docs/*.md", { cwd: ROOT })].map((
  name,
) => ({ name, text: file(join(ROOT, name)).text }));

/** A shell in a new folder that has the examples, with `volte` on its PATH. */
function shell() {
  const { path, write } = folder(), env = withVolteOnPath();
  cpSync(join(ROOT, "examples"), join(path, "examples"), { recursive: true });
  mkdirSync(join(path, "plugins/arl"), { recursive: true });
  for (const entry of ["mod.ts", "plugins/arl/mod.ts"]) {
    write(entry, `export * from ${JSON.stringify(join(ROOT, entry))};`);
  }
  return {
    path,
    write,
    run: (command) =>
      execute("bash", ["-o", "pipefail", "-c", `exec 2>&1; ${command}`], { cwd: path, env }),
  };
}

// In a `console` block, each `$` line is run, and must print what follows it; … stands for any text.
// It must end with the status 0, or with the one that a comment `# exits with N` names.
// A block that is opened with a file's name, such as ```text flip.rtm, is saved under that name first.
for (const { name, text } of pages.filter(({ text }) => text.includes("```console"))) {
  Deno.test(`the commands of ${name} print what it shows`, async () => {
    const { write, run } = shell();
    for (const [, kind, saveAs, block] of text.matchAll(/^```(\w+)(?: (\S+))?\n([^]*?)^```/gm)) {
      if (saveAs) write(saveAs, block);
      for (
        const [, command, shown] of kind === "console"
          ? block.matchAll(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm)
          : []
      ) {
        const { code, out } = await run(command.replace(/^deno task (volte )?/, "volte "));
        const pattern = shown.trim().split(/\s*…\s*/).map(RegExp.escape).join("[^]*");
        assert(new RegExp(`^${pattern}$`).test(out.trim()), `${command} printed:\n${out}`);
        assert.equal(code, Number(/# exits with (\d)$/.exec(command)?.[1] ?? 0), command);
      }
    }
  });
}

const anchorsOf = (path) =>
  file(path).text.match(/(?<=^#+ ).*/gm)
    .map((heading) => heading.toLowerCase().replace(/[^\w -]/g, "").replaceAll(" ", "-"));

Deno.test("every link in the docs leads to a file and a heading, and the README lists every page", () => {
  for (const { name, text } of pages) {
    for (const [link, target, anchor] of text.matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)/g)) {
      const path = join(ROOT, target ? join(dirname(name), target) : name);
      assert(existsSync(path) && (!anchor || anchorsOf(path).includes(anchor)), `${name}: ${link}`);
    }
    assert(name === "README.md" || pages[0].text.includes(`(${name})`), name);
  }
});

Deno.test("every command has help, whose examples run and whose flags are documented", async () => {
  const names = [...(await volte(["--help"])).out.matchAll(/^ {2}(\w+) /gm)].map(([, name]) =>
      name
    ),
    { path } = shell();
  const manual = pages.find(({ name }) => name === "docs/commands.md").text;
  assert.deepEqual(
    names.toSorted(),
    [...manual.matchAll(/^### `(\w+)/gm)].map(([, name]) => name).sort(),
  );
  for (const name of names) {
    const { out } = await volte([name, "--help"]), examples = out.match(/^ {2}volte .*/gm);
    for (const flag of out.match(/--[a-z-]+/g)) assert(manual.includes(flag), flag);
    for (const example of name === "serve" ? [] : examples) {
      // An example is plain words, some of them in double quotes.
      assert.doesNotMatch(example, /[|&;<>()$`'*\\]/);
      const [, ...args] = example.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', ""));
      const { code, out, err } = await volte(args, { cwd: path });
      const status =
        /^ {2}volte (compare|check .*\.tm|(experiment|sweep|prove).*(keep|lopsided))/.test(example)
          ? 1
          : 0;
      assert.deepEqual(
        [code, (out + err).includes("error:")],
        [status, false],
        `${example}\n${out}${err}`,
      );
    }
  }
});
