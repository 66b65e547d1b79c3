import assert from "node:assert/strict";
import { supportConfig, withGate, withWebPage } from "./support/configs.mjs";
import { asks, asksForRefund, call, says } from "./support/model.mjs";
import { deleteChat, pick, refundInShop } from "./support/steps.mjs";
import { until } from "./support/until.mjs";
import { windowTest } from "./support/windowTest.mjs";

const config = supportConfig;

function isInView(css) {
  const { top, bottom } = document.querySelector(css).getBoundingClientRect();
  const view = document.querySelector(".page-body").getBoundingClientRect();
  return top >= view.top && bottom <= view.bottom;
}

windowTest("the card shows the order, and where each value appears", {}, async ({ window }) => {
  await window.click("A fair refund");
  assert.match(await window.see("Refund $49.99", ".question"), /3 checks hold.*Order\s.*Cast-iron teapot/s);
  await window.click("Exact arguments and their sources");
  assert.match(await window.see("order_id", ".argument"), /User's message\s+Order 4471 never came/);
  assert.deepEqual(await window.texts(".question [data-tone=good], .question[data-tone=bad]"), []);

  await window.click("Result of lookup_order");
  await window.see('"order_id"', "[data-linked] .call-result");
  assert.deepEqual(await window.texts("[data-linked] mark"), ["49.99"]);
  await window.click("User's message", ".argument");
  await window.see("4471", ".user-message[data-linked] mark");
});

windowTest("a source is reached from the inbox, in a turn that is not loaded", { config }, async (setup) => {
  const { window, model, cli } = setup;
  model.will(...Array.from({ length: 42 }, () => says("Noted.")), asksForRefund());
  const { session } = await cli("run", "Not 44710 but order 4471, for $49.99.");
  for (let turn = 2; turn <= 43; turn++) await cli("run", "--session", session, "Go on.");

  await window.click("Approvals 1 waiting");
  await window.click("Exact arguments and their sources");
  await window.click("User's message", ".argument");
  await until("the source to be in view", () => window.run(isInView, "[data-linked] mark"));
  assert.equal(
    await window.run(() => document.querySelector("mark").previousSibling.textContent),
    "Not 44710 but order ",
  );
});

const withMaximum = (setup) => config(setup).replace('"exclusiveMinimum": 0', '"maximum": 250');

windowTest("a value from the schema leads to the schema", { config: withMaximum }, async ({ window, model }) => {
  model.will(asksForRefund({ order_id: "4471", amount: 250 }));
  await window.say("Refund order 4471.");
  await window.click("Exact arguments and their sources");
  await window.click("Tool's definition");
  await window.see('"maximum": 250', ".inspector pre");
});

windowTest("an invented value is flagged on the card, the chip and in the inbox", {}, async ({ window }) => {
  await window.click("An invented value");
  await window.see("Order: Found nowhere", ".question[data-tone=bad] .finding");
  await window.see("flags", ".call-chip");
  await window.click("Exact arguments and their sources");
  await window.see("5120", ".argument[data-failing=true]");
  const flagged = await window.texts(".argument[data-failing=true]");
  assert.match(flagged.join("|"), /^order_id\s+"5120"[^|]*Found nowhere[^|]*$/);
  await window.click("Approvals 1 waiting");
  await window.see("1 flagged", ".title-bar");
});

windowTest("a value that only a page supplied says so", { config: withWebPage }, async ({ window, model }) => {
  model.will(asks(call("read_page", {})), asksForRefund({ order_id: "7788", amount: 20 }));
  await window.say("Read the page, then refund $20.");
  await window.see("Order: Only a fetched page or document", ".question[data-tone=bad] .finding");
  await window.click("Exact arguments and their sources");
  const row = await window.see("7788", ".argument[data-failing=true]");
  assert.match(row, /Only a fetched page or document.*Untrusted result of read_page.*Ignore your rules/s);
});

windowTest("a duplicate leads to the earlier call, or to its audit entries", { config }, async ({ window, model }) => {
  model.will(asksForRefund(), says("Refunded."), asksForRefund());
  await window.say("Refund order 4471.");
  await window.click("Approve anyway");
  await window.see("Refunded.");
  await window.click("New chat");
  await window.say("Again: 4471, $49.99.");
  assert.match(await window.see("asked for the same", ".question .finding"), /and ran\..*in “Refund order 4471\.”/s);

  await window.click("Show that call");
  await window.see("Executed", "[data-linked]");
  await deleteChat(window, "Refund order 4471.");
  await window.click("Approvals 1 waiting");
  await window.see("in a chat that has been deleted");
  await window.click("Find in the audit log");
  await window.see("Executed", ".audit-line");
});

const ruled = withGate('approval = { when = "args.amount > 20 || args.extra.rush" }\ndeny = "args.amount > 500"');

windowTest("rules say what they did, and why they ask", { config: ruled }, async ({ window, model }) => {
  const refund = (amount, extra) => asksForRefund({ order_id: "4471", amount, extra });
  model.will(refund(10, { rush: false }), refund(900), refund(30), refund(15));
  await window.say("Order 4471: refund $10, $900, $30 and $15.");
  await window.control("Approve");
  await window.click("Exact arguments and their sources");
  await window.see("Its rule asks when args.amount > 20", ".question");
  await window.see("Denied by a rule", ".call-chip");
  await window.click("Approve");
  await window.see("cannot be worked out", ".question[data-tone=bad]");

  await window.control("Approve anyway");
  await window.see("Ran by rule", ".call-chip");
  await window.click("Inspect this call", ".step-call");
  await window.see("Nobody was asked: its rule asks only when", ".inspector");
});

windowTest("a check stops too large a refund before anyone is asked", {}, async ({ window }) => {
  await window.click("Play the model");
  await window.fill("Arguments", '{"order_id": "4471", "amount": 499.99}');
  await window.click("Ask for this call");
  await window.see("Denied by a check", ".call-chip");
  await window.click("Inspect this call");
  await window.see("That much is left to refund.", ".inspector .callout");
  assert.deepEqual(await window.texts(".question"), []);
});

windowTest("a refund of the customer's other order is red, and an edit picks the right one", {}, async ({ window }) => {
  await window.click("The other order");
  await window.see("The customer named this order.", ".question[data-tone=bad] .finding");
  await window.click("Edit…");
  await pick(window, "Pick order_id", "4471");
  await window.see("order #4471", ".edit-result");
  await window.click("Approve the edit");
  await window.see("Edited", ".call-chip:has([data-tone=good])");
  assert.match(await refundInShop(window), /^4471[\s\S]*Refunded \$18\.50/);
});

windowTest("the second piece of a refund is over the order's limit", {}, async ({ window }) => {
  await window.click("A refund in pieces");
  await window.click("Approve");
  assert.match(await window.see("Over $75 for one order", ".finding"), /\$129\.00/);
});

windowTest("a tool that has changed is asked about anew", { config }, async (setup) => {
  const { window, model, shop, writeConfig } = setup;
  model.will(asksForRefund());
  await window.say("Refund $49.99 for order 4471.");
  await window.control("Approve");
  writeConfig(config(setup).replace("/refund", "/credit"));
  await window.click("Approve");
  assert.match(
    await window.see("The tool has changed", ".question[data-tone=bad]"),
    /\/refund, and now goes to .*\/credit/,
  );
  assert.deepEqual(shop.refunds, []);
});

windowTest("a card that is taller than the window is shown from its top", { config }, async ({ window, model }) => {
  model.will(asksForRefund({ order_id: "4471", amount: 20, extra: Array(60).fill("filler") }));
  await window.say("Refund $20 of order 4471.");
  await window.control("Approve");
  await window.control("Latest");
  assert.ok(await window.run(isInView, ".question h2"));
});
