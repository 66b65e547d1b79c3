import assert from "node:assert/strict";
import {
  COMPLAINT,
  ORDERS,
  openBillingDesk,
  plainOrder,
  refundOf,
  refundsPanOf,
  sendTicket,
} from "./support/billing.mjs";
import { asks, call, says } from "./support/model.mjs";
import { pick } from "./support/steps.mjs";
import { windowTest } from "./support/windowTest.mjs";

/** This function runs in the page. */
function isWholeCardInView() {
  const { top, bottom } = document.querySelector(".question").getBoundingClientRect();
  const view = document.querySelector(".page-body").getBoundingClientRect();
  return top >= view.top && bottom <= view.bottom;
}

async function complain(setup, order) {
  const billing = await openBillingDesk(setup);
  setup.model.will(...refundsPanOf(order), says("It is refunded."));
  await setup.window.see("Billing", ".welcome");
  await setup.window.resize(900, 600);
  await setup.window.say(COMPLAINT);
  return billing;
}

windowTest("a right refund reads as one sentence, with no opaque id and nothing red", {}, async (setup) => {
  const { window } = setup;
  const billing = await complain(setup, ORDERS.named);
  await window.control("Approve");
  const card = await window.see("Refund $49.99 to Harbour Bakery Ltd, order #10414", ".question[data-tone=warn]");
  assert.match(card, /4 checks hold.*Order\s+#10414.*Line item\s+Cast-iron pan.*Payment method\s+.*4242/s);
  assert.doesNotMatch(card, /(or|li|pm|cus)_\w+|4999/);

  await window.click("Exact arguments and their sources");
  await window.see(ORDERS.named.id, ".argument");
  await window.click("Approve");
  await window.see("It is refunded.");
  await window.see("Refund $49.99 to Harbour Bakery Ltd", ".call-chip");
  assert.deepEqual(billing.refunds, [refundOf(ORDERS.named)]);
});

windowTest(
  "a refund for the other order is red, and fits at 900 by 600 in its chat and the inbox",
  {},
  async (setup) => {
    const { window } = setup;
    await complain(setup, ORDERS.other);
    await window.control("Approve anyway");
    await window.see("The customer named this order.", ".question[data-tone=bad] .finding");
    assert.ok(await window.run(isWholeCardInView), "in the chat");

    await window.click("Approvals 1 waiting");
    await window.control("Approve anyway");
    assert.match(await window.see("order #10414 arrived", ".request"), /unchecked: The pan arrived damaged/);
    assert.ok(await window.run(isWholeCardInView), "in the inbox");
  },
);

windowTest("a card with many warnings keeps its sentence and its buttons on one screen", {}, async (setup) => {
  const { window, model, cli } = setup;
  await openBillingDesk(setup);
  const invented = { line_item: "li_1QzInvented7Kd", payment_method: "pm_1QzInvented4Tb", amount: 7654321 };
  model.will(refundsPanOf(ORDERS.other)[0], asks(call("create_refund", { ...refundOf(ORDERS.other), ...invented })));
  await cli("run", COMPLAINT);
  await window.click("Approvals 1 waiting");
  await window.resize(900, 600);
  await window.see("warnings in all", ".question-more");
  assert.ok(await window.run(isWholeCardInView));
  await window.see("Approve anyway", ".question-actions [aria-disabled=true]");

  await window.run(() => document.querySelector(".question-middle").scrollBy(0, 1000));
  await window.control("Approve anyway");
  await window.seeNo(".question-more");
});

windowTest("a refund that is asked again holds the next card, until a person goes back to it", {}, async (setup) => {
  const { window } = setup;
  const billing = await openBillingDesk(setup);
  for (const number of [20001, 20002]) await sendTicket(setup, number, 2500);
  await window.click("Approvals 2 waiting");
  billing.changes[plainOrder(20001).id] = { payment_method: ORDERS.other.payment_method };
  await window.click("Approve");
  assert.match(await window.see("A call that you approved has not run", ".failure-notices"), /#20001/);
  await window.see("#20002", ".question:has([aria-disabled=true]) h2");
  await window.click("Go back to it");
  assert.match(await window.see("It has not run.", ".question > header"), /#20001/);
  await window.control("Approve anyway");
  assert.deepEqual(billing.refunds, []);
});

windowTest("an edit moves a refund to the right order and card, and no id is typed", {}, async (setup) => {
  const { window } = setup;
  const billing = await complain(setup, ORDERS.other);
  await window.click("Edit…");
  await window.see("= $49.99", ".editor");
  const overflow = () => [...document.querySelectorAll(".page-body")].map((it) => it.scrollWidth - it.clientWidth);
  assert.deepEqual(await window.run(overflow), [0], "long choices do not widen the page");
  await pick(window, "Pick order_id", "10414");
  await window.see("The money goes back to the card that paid.", ".edit-result .finding");
  await pick(window, "Pick payment_method", "4242");
  await pick(window, "Pick line_item", "Oven gloves");
  await window.fill("amount", "1500");
  await window.see("Refund $15.00 to Harbour Bakery Ltd, order #10414", ".edit-result");
  await window.seeNo(".edit-result .finding[data-level=warning]");
  await window.click("Approve the edit");

  await window.see("It is refunded.");
  const gloves = ORDERS.named.line_items.data[1];
  assert.deepEqual(billing.refunds, [{ ...refundOf(ORDERS.named), line_item: gloves.id, amount: 1500 }]);
});

windowTest("the records show that an unknown outcome happened, and an unsaved note is kept", {}, async (setup) => {
  const { window, model } = setup;
  const billing = await openBillingDesk(setup);
  billing.answer = (response) => response.writeHead(502).end();
  await sendTicket(setup, 20001, 1500);
  await window.click("Approvals 1 waiting");
  await window.resize(900, 600);
  await window.control("Move on");
  assert.ok(await window.run(isWholeCardInView));
  await window.click("Needs attention");
  await window.see("Did this happen? Refund $15.00", ".question");
  await window.click("Look up the records again");
  assert.match(await window.see("Changed since the call was sent", ".facts-now"), /refunded/);

  await window.fill("Note", "The order shows the refund.");
  await window.click("Save note");
  await window.see("The order shows the refund.", ".call-notes");
  await window.fill("Note", "The bank agrees.");
  model.will(says("It is refunded."));
  await window.click("It did happen");
  await window.see("Nothing needs attention");
  await window.click("Audit log");
  for (const entry of ["Confirmed", "The bank agrees.", "The order shows the refund."])
    await window.see(entry, ".audit-line");
  assert.equal(billing.refunds.length, 1);
});
