// These tests run the official MCP suite's client scenarios for connecting and calling tools.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

const cwd = fileURLToPath(new URL(".", import.meta.url));

for (const scenario of ["initialize", "tools_call"]) {
  test(`MCP conformance: ${scenario}`, () => {
    const args = ["client", "--command", "node mcp/conformance-client.mjs", "--scenario", scenario];
    const { status, stdout, stderr } = spawnSync("node_modules/.bin/conformance", args, { cwd, encoding: "utf8" });
    assert.equal(status, 0, stdout + stderr);
    assert.match(stdout + stderr, /Passed: (\d+)\/\1, 0 failed/);
  });
}
