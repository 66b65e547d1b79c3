import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { supportConfig } from "./support/configs.mjs";
import { inProject } from "./support/paths.mjs";
import { startGroup } from "./support/processGroup.mjs";
import { until } from "./support/until.mjs";
import { display, windowTest } from "./support/windowTest.mjs";

const APP = inProject("target/debug/countersign-app");

const run = async (program, args, env) => (await promisify(execFile)(program, args, { env })).stdout.trim();
const xdotool = (...args) => run("xdotool", args, { PATH: process.env.PATH, DISPLAY: display.name });
const openWindows = async () => (await xdotool("search", "--onlyvisible", "--name", "^Countersign$")).split("\n");

/** Starts a window manager, which is needed to close or raise a window. Returns the id of the open window. */
async function manageWindows({ window, env, own }) {
  await window.control("Message");
  own(startGroup("openbox", ["--sm-disable"], { env, stdio: "ignore" }));
  return until("the window to be managed", async () => {
    const [id] = await openWindows();
    await xdotool("windowactivate", id);
    return (await xdotool("getactivewindow")) === id && id;
  });
}

test("--version needs no display", async () => {
  assert.match(await run(APP, ["--version"], {}), /^countersign-app \d+\.\d+\.\d+$/);
});

test("a start that panics leaves its place in the log", async (context) => {
  const home = mkdtempSync(join(tmpdir(), "countersign-"));
  context.after(() => rmSync(home, { recursive: true }));
  await assert.rejects(run(APP, [], { HOME: home, COUNTERSIGN_HOME: home, GDK_BACKEND: "none" }));
  assert.match(readFileSync(join(home, "logs/countersign.log"), "utf8"), /started: version .*PANIC at \S+\.rs:\d+/s);
});

windowTest("a second start brings the first forward, unless its home is another", { keychain: true }, async (setup) => {
  const { env, root, own } = setup;
  const first = await manageWindows(setup);
  own(startGroup(APP, [], { env: { ...env, COUNTERSIGN_HOME: join(root, "other") }, stdio: "ignore" }));
  await until("the other home's window", async () => (await openWindows()).length === 2);
  await xdotool("windowminimize", "--sync", first);

  await run(APP, [], env);
  await until("the first to be in front", async () => (await xdotool("getactivewindow")) === first);
  assert.equal((await until("the list of windows", openWindows)).length, 2);
});

windowTest("the size is remembered after a quit by signal", {}, async ({ window, quitAndReopen }) => {
  await window.control("Message");
  await window.resize(1000, 700);
  await quitAndReopen();
  await until("the same size", () => window.run(() => innerWidth === 1000 && innerHeight === 700));
});

windowTest("closing asks while an editor has unsaved changes", { config: supportConfig }, async (setup) => {
  const { window } = setup;
  await manageWindows(setup);
  await window.click("Agents");
  await window.click("New agent");
  await window.fill("Name", "billing");
  await xdotool("key", "alt+F4");
  await window.see("Quit without saving?");
  await window.click("Cancel");
  assert.equal(await window.value("Name"), "billing");

  await xdotool("key", "alt+F4");
  await window.run((button) => setTimeout(() => button.click(), 100), await window.control("Discard and quit"));
  await window.driver.closed();
});

windowTest("closing asks nothing once the changes are given up", { config: supportConfig }, async (setup) => {
  const { window } = setup;
  await manageWindows(setup);
  await window.click("Agents");
  await window.click("New agent");
  await window.fill("Name", "billing");
  await window.click("Settings");
  await window.click("Discard");
  await window.see("Settings", "h1");
  await xdotool("key", "alt+F4");
  await window.driver.closed();
});
