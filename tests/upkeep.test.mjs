import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { APPEARANCES, checkTour } from "./support/accessibility.mjs";
import { supportConfig } from "./support/configs.mjs";
import { asksForRefund, says } from "./support/model.mjs";
import { inProject } from "./support/paths.mjs";
import { windowTest } from "./support/windowTest.mjs";

async function openTab(window, tab) {
  await window.click("Settings");
  await window.click(tab);
}

async function saveBackup(window) {
  await openTab(window, "Backups");
  await window.click("Save a backup");
  return window.see(".zip", ".callout code");
}

async function offer(window, file) {
  await window.paste("Backup file", file);
  await window.click("Restore…");
}

windowTest("a refund that ran since a backup is not offered again", { config: supportConfig }, async (setup) => {
  const { window, model, cli } = setup;
  model.will(asksForRefund(), says("Refunded."), says("Live again."));
  await window.say("Refund $49.99 for order 4471.");
  await window.control("Approve");
  const file = await saveBackup(window);
  const [call] = await cli("pending");
  await cli("approve", call.id);

  await offer(window, file);
  await window.click("Restore");
  await window.see("1 call ended after the backup, and will not run again.");
  assert.deepEqual([await cli("pending"), (await cli("show", call.session)).calls[0].outcome], [[], "executed"]);
  await window.say("Are you there?");
  await window.see("Live again.");
});

windowTest("a window whose database is lost can restore a backup, or start afresh", {}, async (setup) => {
  const { window, home, root, cli, crashAndReopen } = setup;
  const file = join(root, "backup.zip");
  await cli("run", "--scene", "fair-refund");
  await cli("backup", file);
  window.driver.signalApplication("SIGSTOP");
  for (const name of ["countersign.db", "countersign.db-wal"]) writeFileSync(join(home, name), "damaged".repeat(999));
  await crashAndReopen();

  await window.see("Countersign cannot open its data");
  await window.control("Backup file");
  await window.screenshot(inProject("tests/screenshots/light/damaged.png"));
  await offer(window, file);
  await window.click("Restore");
  await window.see("The backup is restored");
  await window.click("Approvals 1 waiting");
  await window.see("may have run before that backup was restored");
  // Nobody has approved the restored call, so its card still shows the checks, the order and the sources.
  await window.click("Exact arguments and their sources");
  assert.match(
    await window.see("User's message", ".question"),
    /It may have run since.*checks hold.*teapot.*Approve and send/is,
  );
  await window.screenshot(inProject("tests/screenshots/light/restored.png"));
  assert.match(readFileSync(join(home, "logs/countersign.log"), "utf8"), /opening the data failed.*restored a backup/s);

  window.driver.signalApplication("SIGSTOP");
  writeFileSync(join(home, "countersign.db"), "");
  await crashAndReopen();
  await window.see("countersign.db is empty.", "[role=alert]");
  await window.click("Start afresh…");
  await window.click("Start afresh");
  await window.see("Your chats will be listed here.");
});

const withLostProgram = (servers) => `${supportConfig(servers)}
[tools.count]
command = ["no-such-program"]
[mcp.notes]
command = ["sh", "-c", "exit 1"]`;

async function upkeepTour({ window, home }, checkPage) {
  await openTab(window, "Health");
  await window.see("2 faults");
  await window.see("The MCP server notes did not start.");
  await window.see("no-such-program is not on PATH.");
  await window.see(join(home, "logs"));
  await window.click("Test connections");
  await window.see("It answers, and lists 2 models.");
  await checkPage("health");

  const file = await saveBackup(window);
  await offer(window, join(home, "config.toml"));
  await window.see("is not a Countersign backup");
  await checkPage("backups");
  await offer(window, file);
  await window.see("Restore this backup?");
  await checkPage("restore");
}

for (const appearance of APPEARANCES) {
  windowTest(
    `backups and checks fit and have no serious axe-core finding: ${appearance.name}`,
    { dark: appearance.dark, config: withLostProgram },
    (setup) => checkTour(setup, appearance, upkeepTour),
  );
}
