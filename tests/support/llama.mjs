import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const binary = fileURLToPath(new URL("../../target/debug/countersign", import.meta.url));

/**
 * Returns a function that runs the command line in a new home. The home's one agent has these `keys` and the model at
 * LLAMA_URL.
 */
export function llamaCli(t, format, keys) {
  const home = mkdtempSync(join(tmpdir(), "countersign-"));
  t.after(() => rmSync(home, { recursive: true }));
  const base = new URL(process.env.LLAMA_URL).origin + (format === "anthropic" ? "" : "/v1");
  writeFileSync(
    join(home, "config.toml"),
    `providers.llama = { preset = "llama-cpp", format = "${format}", base_url = "${base}" }
     [agents.support]
     provider = "llama"
     model = "any"
     ${keys}`,
  );
  const env = { ...process.env, COUNTERSIGN_HOME: home };
  return (...args) => JSON.parse(spawnSync(binary, [...args, "--json"], { env, maxBuffer: 1 << 26 }).stdout);
}
