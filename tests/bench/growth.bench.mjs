// Measures how disk and memory grow with ten times the steps. The turn is never summarized, so each request holds all
// the earlier ones.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { asks, call, says } from "../support/model.mjs";
import { CLI } from "../support/paths.mjs";
import { listen, sendJson } from "../support/servers.mjs";
import { ratio } from "./figures.mjs";

const [FEW, MANY] = [200, 2000];
const ORDER = { history: "The parcel is on its way to the next depot. ".repeat(10) };

const config = (url, steps) => `
[providers.local]
format = "openai-chat"
base_url = "${url}/v1"

[tools.find_order]
parameters = { type = "object", properties = { id = { type = "integer" } } }
http = { method = "GET", url = "${url}/orders/{id}" }
approval = "never"

[agents.support]
provider = "local"
model = "small"
tools = ["find_order"]
max_steps = ${steps + 1}
context_window = 10000000
`;

const peakMegabytes = (pid) => readFileSync(`/proc/${pid}/status`, "utf8").match(/VmHWM:\s*(\d+)/)[1] / 1000;

const megabytesIn = (folder) =>
  readdirSync(folder, { recursive: true }).reduce((sum, file) => sum + statSync(join(folder, file)).size, 0) / 1e6;

async function measure(steps) {
  const home = mkdtempSync(join(tmpdir(), "countersign-"));
  let [asked, memory] = [0, 0];
  const server = await listen(({ url }, response) => {
    if (url.startsWith("/orders/")) return sendJson(response, 200, ORDER);
    if (asked < steps) return asks(call("find_order", { id: asked++ }))(response);
    memory = peakMegabytes(run.pid);
    return says("Done.")(response);
  });
  writeFileSync(join(home, "config.toml"), config(server.url, steps));
  const run = spawn(CLI, ["run", "--json", "Check each order."], { env: { COUNTERSIGN_HOME: home }, stdio: "ignore" });
  try {
    const [status] = await once(run, "exit");
    assert.deepEqual([status, asked], [0, steps]);
    return { disk: megabytesIn(home), memory };
  } finally {
    server.end();
    rmSync(home, { recursive: true });
  }
}

export default async function growth() {
  const [few, many] = [await measure(FEW), await measure(MANY)];
  return [
    ratio(`Disk for ${MANY} steps, against ${FEW}`, many.disk, few.disk, "MB", 12),
    ratio(`Peak memory for ${MANY} steps, against ${FEW}`, many.memory, few.memory, "MB", 12),
  ];
}
