import { start } from "./start.ts";

// `deno task` moves to the project's root, but paths are meant from where the user stood.
Deno.chdir(Deno.env.get("INIT_CWD") ?? ".");
await start();
