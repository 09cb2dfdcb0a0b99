/** Runs this process's command line. An older Deno cannot load the rest, so nothing is imported yet. */
export async function start(): Promise<never> {
  const [major, minor] = Deno.version.deno.split(".").map(Number);
  if (major < 2 || (major === 2 && minor < 9)) {
    console.error(`error: Volte needs Deno 2.9 or later, and this is Deno ${Deno.version.deno}`);
    console.error("  Run deno upgrade, or npm install -g deno.");
    Deno.exit(2);
  }
  const { main } = await import("./mod.ts");
  Deno.exit(await main(Deno.args));
}
