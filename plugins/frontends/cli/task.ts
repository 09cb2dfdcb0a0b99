import { main } from "./mod.ts";

// `deno task` moves to the project's root, but paths are meant from where the user stood.
Deno.chdir(Deno.env.get("INIT_CWD") ?? ".");
Deno.exit(await main(Deno.args));
