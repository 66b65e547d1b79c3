import assert from "node:assert/strict";
import { supportConfig } from "./support/configs.mjs";
import { requestRefund } from "./support/steps.mjs";
import { until } from "./support/until.mjs";
import { KEYS } from "./support/window.mjs";
import { windowTest } from "./support/windowTest.mjs";

windowTest(
  "shortcuts move about, stop, zoom and quit, and approve nothing",
  { config: supportConfig },
  async (setup) => {
    const { window, shop, cli } = setup;
    const control = (key) => window.press(KEYS.control, key);
    const width = () => window.run(() => innerWidth);
    const older = await requestRefund(setup, "8000");
    await requestRefund(setup, "8001");
    await window.control("Approvals 2 waiting");

    for (const [key, title] of [
      [",", "Settings"],
      ["i", "Approvals"],
      ["n", "New chat"],
      [KEYS.pageDown, "order 8001"],
      [KEYS.pageDown, "order 8000"],
      [KEYS.pageUp, "order 8001"],
    ]) {
      await control(key);
      await window.see(title, "h1");
    }

    await control("/");
    await window.see("Stop the agent", "[role=dialog]");
    await control("n");
    await window.press(KEYS.escape);
    await window.seeNo("[role=dialog]");
    await window.click("Inspect this call");
    await window.see("8001", ".inspector");
    await window.click("Message");
    await window.press(KEYS.escape);
    await window.seeNo(".inspector");

    await control(".");
    await window.see("Cancelled", ".call-chip");

    const usual = await width();
    await control("=");
    await until("the zoom", async () => (await width()) < usual);
    await control("0");
    await until("the actual size", async () => (await width()) === usual);

    // The window may close before the keys are released, which WebDriver reports as an error.
    await control("q").catch(() => {});
    await window.driver.closed();
    assert.deepEqual(
      (await cli("pending")).map((call) => call.id),
      [older.id],
    );
    assert.deepEqual(shop.refunds, []);
  },
);
