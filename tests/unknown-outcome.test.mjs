import assert from "node:assert/strict";
import { supportConfig, withDyingCommand } from "./support/configs.mjs";
import { asks, asksForRefund, call, says } from "./support/model.mjs";
import { latch, sendJson } from "./support/servers.mjs";
import { until } from "./support/until.mjs";
import { windowTest } from "./support/windowTest.mjs";

const CHOICES = [
  { choice: "It did happen", outcome: "Executed", sent: 1 },
  { choice: "Move on", outcome: "Outcome unknown", sent: 1 },
  { choice: "Send it again", outcome: "Executed", sent: 2 },
];

for (const { choice, outcome, sent } of CHOICES) {
  windowTest(`an unknown outcome: ${choice}`, { config: supportConfig }, async ({ window, model, shop }) => {
    model.will(asksForRefund(), says("Understood."));
    shop.answer = (response) => sendJson(response, shop.refunds.length === 1 ? 502 : 200, {});
    await window.say("Refund $49.99 for order 4471.");
    await window.click("Approve");
    assert.match(await window.see("Did process_refund happen?", ".question"), /Order\s+4471[\s\S]*could run it twice/);

    await window.click(choice);
    await window.see("Understood.");
    await window.see(outcome, ".call-chip");
    assert.equal(shop.refunds.length, sent);
  });
}

windowTest("a crash during a refund leaves it to a person", { config: supportConfig }, async (setup) => {
  const { window, model, shop, crashAndReopen } = setup;
  model.will(asksForRefund());
  shop.answer = () => {};
  await window.say("Refund $49.99 for order 4471.");
  await window.click("Approve");
  await until("the refund to arrive", () => shop.refunds.length > 0);
  await crashAndReopen();

  await window.click("Approvals 1 waiting");
  await window.see("Did process_refund happen?", ".question");
  assert.equal(shop.refunds.length, 1);
});

windowTest("quitting during a refund waits for its answer", { config: supportConfig }, async (setup) => {
  const { window, model, shop, cli } = setup;
  const answered = latch();
  model.will(asksForRefund());
  shop.answer = (response) => answered.then(() => sendJson(response, 200, {}));
  await window.say("Refund $49.99 for order 4471.");
  await window.click("Approve");
  await until("the refund to arrive", () => shop.refunds.length > 0);

  window.driver.signalApplication("SIGTERM");
  await window.see("Quitting: waiting for a gated call's answer");
  answered.release();
  await window.driver.closed();
  const [{ id }] = await cli("sessions");
  assert.equal((await cli("show", id)).calls[0].outcome, "executed");
});

windowTest(
  "a command may still be running, and deleting its chat warns",
  { config: withDyingCommand },
  async (setup) => {
    const { window, model } = setup;
    model.will(asks(call("process_refund", { order_id: "4471", amount: 5 }), call("archive", {}, 1)));
    await window.say("Close it.");
    await window.see("Approve archive?");
    await window.click("Approve");
    assert.match(await window.see("Did archive happen?", ".question"), /the command may still be running/);

    await window.click("Options for Close it.");
    await window.click("Delete…");
    const warning = await window.see("1 call has an unknown outcome", "[role=dialog]");
    assert.match(warning, /1 call waits for your approval/);
  },
);
