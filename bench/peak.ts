// Preloaded into a measured process: reports its peak memory in kilobytes.
globalThis.addEventListener("unload", () => console.error(process.resourceUsage().maxRSS));
