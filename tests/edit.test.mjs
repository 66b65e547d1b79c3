import assert from "node:assert/strict";
import { A_PARCEL, withGate, withParcels } from "./support/configs.mjs";
import { asks, asksForRefund, call, says } from "./support/model.mjs";
import { refundInShop } from "./support/steps.mjs";
import { KEYS } from "./support/window.mjs";
import { windowTest } from "./support/windowTest.mjs";

const capped = withGate('deny = "args.amount > 5000"');

windowTest("an edit is checked as it is typed, and is what runs", { config: capped }, async (setup) => {
  const { window, model, shop } = setup;
  model.will(asksForRefund(), says("Refunded."));
  await window.say("Refund order 4471.");
  await window.click("Edit…");
  await window.fill("amount", "1,049");
  await window.see("“1,049” can be read in two ways", ".editor");
  await window.fill("amount", "-3");
  await window.see("must be greater than 0", ".editor");
  await window.fill("amount", "12");
  await window.control("Approve the edit");
  await window.press(KEYS.enter);

  await window.fill("amount", "6000");
  await window.see("A rule forbids it", ".editor");
  await window.fill("amount", "1,049.90");
  assert.match(await window.see("1049.90", ".changes"), /amount\s+49\.99\s+1049\.90/);
  await window.click("Approve the edit");

  await window.see("Refunded.");
  assert.deepEqual(shop.refunds, [{ order: "4471", amount: 1049.9 }]);
  assert.match(model.lastMessage().content, /1049\.9/);
  assert.match(await window.see("What ran", ".changes"), /amount\s+49\.99\s+1049\.9/);
});

windowTest("a refusal by a check leaves the form open", {}, async ({ window }) => {
  await window.click("A fair refund");
  await window.click("Edit…");
  await window.fill("amount", "60");
  await window.see("That much is left to refund.", ".editor");
  await window.fill("amount", "19,99");
  await window.click("Approve the edit");
  await window.see("Edited", ".call-chip:has([data-tone=good])");
  assert.match(await refundInShop(window), /Refunded \$19\.99/);

  await window.click("Reset the shop");
  await window.seeNo("tbody .badge");
});

windowTest("the values that an edit leaves alone run exactly as asked", { config: withParcels }, async (setup) => {
  const { window, model } = setup;
  model.will(asks(call("send_parcel", A_PARCEL)), says("Booked."));
  await window.say("Send the teapot.");
  await window.click("Edit…");
  await window.click("No value for note");
  await window.fill("to.city", "York");
  await window.click("Approve the edit");

  await window.see("Booked.");
  const ran =
    '{"account":9007199254740993,"size":"small","insured":false,"note":null,' +
    '"to":{"city":"York","zip":"LS1"},"items":["teapot"]}';
  assert.ok(model.lastMessage().content.includes(ran), model.lastMessage().content);
});
