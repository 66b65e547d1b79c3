import assert from "node:assert/strict";
import { supportConfig } from "./support/configs.mjs";
import { asksForRefund, says } from "./support/model.mjs";
import { sendJson } from "./support/servers.mjs";
import { KEYS } from "./support/window.mjs";
import { windowTest } from "./support/windowTest.mjs";

const config = supportConfig;

windowTest("a malformed call shows its failing fields and its wire", { config }, async ({ window, model, shop }) => {
  model.will(asksForRefund({ amount: "forty-nine dollars" }), says("Which order is it?"));
  await window.say("Refund my order.");
  await window.see("Which order is it?");
  await window.click("Inspect this call");

  await window.see("Validation failed", ".inspector");
  assert.match(await window.see("amount", "[data-failing=true]"), /"forty-nine dollars"\s+number > 0, required/);
  assert.match(await window.see("order_id", "[data-failing=true]"), /missing/);
  await window.click("Schema");
  await window.see('"exclusiveMinimum": 0', ".inspector pre");
  await window.click("Result");
  await window.see(model.lastMessage().content, ".inspector pre");
  await window.click("Wire");
  await window.see("You are the support desk.", ".inspector pre");
  await window.click("Reply");
  await window.see('"finish_reason":"tool_calls"', ".inspector pre");
  await window.press(KEYS.escape);
  await window.seeNo(".inspector");
  assert.deepEqual(shop.refunds, []);
});

windowTest("a result of megabytes is shown a part at a time", { config }, async ({ window, model, shop }) => {
  model.will(asksForRefund(), says("Done."));
  shop.answer = (response) => sendJson(response, 200, { log: "0123456789".repeat(700_000) });
  await window.say("Refund $49.99 for order 4471.");
  await window.click("Approve");
  await window.see("Done.");
  await window.click("Inspect this call");
  await window.click("Result");
  await window.click("Whole");
  await window.click("Next part");
  await window.see("2 of 351", ".inspector figcaption");
  assert.equal((await window.see("0123", ".inspector pre")).length, 20_000);
});
