import { COMPLAINT, ORDERS, openBillingDesk, refundsPanOf, sendTicket } from "./billing.mjs";
import { fails, says } from "./model.mjs";
import { until } from "./until.mjs";

/** Visits a card with facts and checks, its edit, and each list of the inbox. */
export async function queueTour(setup, checkPage) {
  const { window, model, cli } = setup;
  const billing = await openBillingDesk(setup);
  model.will(...refundsPanOf(ORDERS.other));
  await window.see("Billing", ".welcome");
  await window.say(COMPLAINT);
  await window.control("Approve anyway");
  await checkPage("billing-card");

  for (const [index, cents] of [2500, 123456, 3100].entries()) await sendTicket(setup, 20001 + index, cents);
  await window.click("Approvals 4 waiting");
  await window.control("Approve anyway");
  await checkPage("billing-inbox");
  await window.click("3 checks hold");
  await window.run(() => document.querySelector(".record-line").click());
  await window.see("Countersign looked this up");
  await checkPage("billing-unfolded");
  await window.click("Edit…");
  await window.control("Pick order_id");
  await checkPage("billing-pick");
  await window.fill("amount", "1500");
  await window.control("Approve the edit");
  await checkPage("billing-edit");
  await window.click("Back");

  await window.type("j");
  await window.click("Filters");
  await window.control("Approve");
  await checkPage("billing-filters");
  await window.click("Filters");
  await window.click("Select all unflagged");
  await window.control("Approve");
  await checkPage("billing-selected");
  await window.click("Approve 3…");
  await window.control("Approve 3 calls");
  await checkPage("billing-together");
  billing.answer = (response) => response.writeHead(billing.refunds.length === 1 ? 502 : 200).end("{}");
  model.will(says("Done."), says("Done."));
  await window.click("Approve 3 calls");
  await window.see("no clear answer came", ".unsettled");
  await window.see("2 waiting", ".title-bar");
  await checkPage("billing-report");
  await window.click("Dismiss");

  await until("both models to be told", () => model.requests.length === 10);
  const ranByRule = sendTicket(setup, 20004, 1500);
  model.will(says("Done."), fails(401, "Incorrect API key provided."));
  await ranByRule;
  await cli("run", "Where is order #10414?");
  await window.click("Needs attention");
  await window.control("It did happen");
  await checkPage("billing-unknown");
  await window.click("Look up the records again");
  await window.fill("Note", "The order shows the refund.");
  await window.click("Save note");
  await window.see("The order shows", ".call-notes");
  await window.run(() => document.querySelector(".failed-turns").scrollIntoView());
  await checkPage("billing-attention");
  await window.click("Ran by rule");
  await window.click("Refund $15.00 to Harbour Bakery Ltd, order #20004", "main");
  await window.see("Checks and limits", ".inspector");
  await checkPage("billing-ran-by-rule");
}
