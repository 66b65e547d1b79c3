import assert from "node:assert/strict";
import { supportConfig } from "./support/configs.mjs";
import { asks, asksForRefund, call, says } from "./support/model.mjs";
import { refundInShop } from "./support/steps.mjs";
import { KEYS } from "./support/window.mjs";
import { windowTest } from "./support/windowTest.mjs";

const config = supportConfig;
const REFUND = { order: "4471", amount: 49.99 };

windowTest("a first run approves a refund, and finds the order refunded", {}, async ({ window }) => {
  await window.click("A fair refund");
  await window.see("Rehearsal", ".byline");
  await window.click("Shop");
  assert.doesNotMatch(await window.see("4471", "tbody tr"), /Refunded/);

  await window.click("Approvals 1 waiting");
  await window.click("Open chat");
  await window.see("Refund $49.99 to customer C-1042, order #4471", ".question h2");
  await window.click("Approve");
  await window.see("Refund $49.99", ".call-chip:has([data-tone=good])");
  assert.match(await refundInShop(window), /^4471[\s\S]*Refunded \$49\.99/);
});

windowTest("a rejection's reason reaches the model", { config }, async ({ window, model, shop }) => {
  model.will(asksForRefund(), says("I cannot refund it."));
  await window.say("Refund $49.99 for order 4471.");
  await window.click("Reject…");
  await window.fill("Reason, which the model is told", "The carrier has a signature.");
  await window.press(KEYS.enter);

  await window.see("I cannot refund it.");
  await window.see("Rejected", ".call-chip");
  assert.equal(model.lastMessage().role, "tool");
  assert.match(model.lastMessage().content, /The carrier has a signature\./);
  assert.deepEqual(shop.refunds, []);
});

windowTest("an approval outlives kill -9", { config }, async ({ window, model, shop, crashAndReopen }) => {
  model.will(asksForRefund(), says("It is refunded."));
  await window.say("Refund $49.99 for order 4471.");
  await window.control("Approve");
  await crashAndReopen();

  await window.click("Approvals 1 waiting");
  await window.see("Refund $49.99 for order 4471.", ".question");
  await window.click("Approve");
  await window.see("Nothing waits for you");
  await window.click("Refund $49.99 for order 4471.", "nav");
  await window.see("It is refunded.");
  assert.deepEqual(shop.refunds, [REFUND]);
});

windowTest("a decision on the command line shows in the window", { config }, async ({ window, model, shop, cli }) => {
  model.will(asksForRefund(), says("It is refunded."));
  await window.say("Refund $49.99 for order 4471.");
  await window.control("Approve");

  const [waiting] = await cli("pending");
  await cli("approve", waiting.id);
  await window.see("It is refunded.");
  await window.seeNo(".question, .sidebar-count");
  assert.deepEqual(shop.refunds, [REFUND]);
});

windowTest("the second half of a double click approves nothing", { config }, async ({ window, model, shop, cli }) => {
  const refund = (order_id, index) => call("process_refund", { order_id, amount: 49.99 }, index);
  model.will(asks(refund("4471", 0), refund("9000", 1)));
  await window.say("Refund $49.99 each for 4471 and 9000.");
  await window.click("Approvals 2 waiting");

  // One click comes just as the second card replaces the first. Another comes late, as a double click's second half.
  await window.control("Approve", "main .question");
  await window.run(() => {
    const observer = new MutationObserver(() => {
      const card = document.querySelector(".question");
      if (!card?.querySelector(".briefing").textContent.includes("9000")) return;
      observer.disconnect();
      card.querySelector("footer button").click();
    });
    observer.observe(document.querySelector("main"), { childList: true, subtree: true });
  });
  await window.click("Approve", "main .question");
  await window.control("Approvals 1 waiting");
  const secondClick = (button) => button.dispatchEvent(new MouseEvent("click", { bubbles: true, detail: 2 }));
  await window.run(secondClick, await window.control("Approve"));

  await window.click("Open chat");
  await window.see("Executed", ".call-chip");
  assert.deepEqual(
    (await cli("pending")).map((it) => it.arguments.order_id),
    ["9000"],
  );
  assert.deepEqual(shop.refunds, [REFUND]);
});

windowTest("a refund is approved by keyboard alone", { config }, async ({ window, model, shop }) => {
  model.will(asksForRefund(), says("It is refunded."));
  await window.say("Refund $49.99 for order 4471.");
  await window.control("Approve");
  assert.equal(await window.run(() => document.activeElement.ariaLabel), "Message");
  await window.press(KEYS.enter);
  for (let presses = 0; presses < 4; presses++) await window.press(KEYS.shift, KEYS.tab);
  assert.equal(await window.run(() => document.activeElement.textContent), "Approve");
  assert.deepEqual(shop.refunds, []);

  await window.press(KEYS.enter);
  await window.see("It is refunded.");
  await window.seeFocus(".step-call", "Executed");
  assert.deepEqual(shop.refunds, [REFUND]);
});
