// The conformance suite runs this file as its client. It points the real command at the address that the suite gives.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const binary = fileURLToPath(new URL("../../target/debug/countersign", import.meta.url));
const messages = {
  initialize: ["Hello"],
  tools_call: ["--call", "suite__add_numbers", '{"a": 4000, "b": 471}'],
  "sse-retry": ["--call", "suite__test_reconnection", "{}"],
};

const home = mkdtempSync(join(tmpdir(), "countersign-"));
writeFileSync(
  join(home, "config.toml"),
  `mcp.suite = { url = "${process.argv.at(-1)}", approval = "never" }
   agents.client = { provider = "rehearsal", tools = ["suite"] }`,
);
const args = ["run", "--json", ...messages[process.env.MCP_CONFORMANCE_SCENARIO]];
const { stdout } = spawnSync(binary, args, { env: { ...process.env, COUNTERSIGN_HOME: home }, encoding: "utf8" });
rmSync(home, { recursive: true });

console.log(stdout);
const turn = JSON.parse(stdout);
process.exitCode = turn.status === "done" && turn.calls.every((call) => call.outcome === "executed") ? 0 : 1;
