/** The address of a page that would keep one of this server's workers for many minutes. */
export async function slowAddress(server) {
  const rules = Array.from({ length: 50_000 }, (_, i) => `${i} _/_ ${i + 1}`);
  const body = new URLSearchParams({
    machine: `start: 0\nfinal: ${rules.length}\n${rules.join("\n")}`,
    "R-spec.growth": Array.from({ length: 200 }, (_, i) => 1000 + i).join(),
  });
  const response = await fetch(server, { method: "POST", body, redirect: "manual" });
  await response.body.cancel();
  return new URL(response.headers.get("location"), server);
}
