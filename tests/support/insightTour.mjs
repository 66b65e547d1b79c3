import { asks, asksForRefund, call, says } from "./model.mjs";
import { addModel, asksInWords, COMPLAINT, fromChatMenu, pricedConfig, repairedRefund } from "./repairs.mjs";

/** Visits insights, traces, replays and test cases. */
export async function insightTour(setup, checkPage) {
  const { window, model, cli, writeConfig } = setup;
  writeConfig(pricedConfig(setup));
  await window.see("Support", ".welcome");
  for (const page of ["Insights", "Tests"]) {
    await window.click(page);
    await window.see(page, "h1");
    await window.seeNo(".loading");
    await checkPage(`${page.toLowerCase()}-empty`);
  }
  await window.click("New chat");
  model.will(asks(call("wire_money", {})), says("I cannot do that."), says("From nine to five."));
  await cli("run", "Wire me $500.");
  await cli("run", "When are you open?");
  await repairedRefund(setup);

  await window.click("Insights");
  await window.see("1 of 3 calls");
  await checkPage("insights");
  await window.click("process_refund: 2");
  await window.see("forty-nine", ".figure-rows");
  await window.run(() => document.querySelector(".page-body").scrollTo(0, 9999));
  await checkPage("insights-calls");
  await window.click("Open in its chat");
  await fromChatMenu(window, "Save as a test case…");
  await window.control("Must call: tool 1");
  await checkPage("save-case");
  await window.click("Save");
  await window.see("Saved the test case");

  await window.click("Trace");
  await window.see(COMPLAINT, ".waterfall");
  await checkPage("trace");
  await window.click("See this request");
  await window.click("Changes");
  await window.see("added", ".diff");
  await checkPage("trace-changes");

  await window.click("Ask again from here", ".span");
  await window.fill("Tool description", "Refund an order. The amount is a number, in dollars.");
  model.will(
    asksInWords(),
    asksForRefund(),
    says("How much was it?"),
    ...Array.from({ length: 3 }, () => asksForRefund()),
  );
  await window.click("Ask again");
  await window.see("of 3", '[aria-label="B chose"]');
  await window.control("Ask again");
  await checkPage("ask-again");

  await window.click("Back");
  await fromChatMenu(window, "Replay…");
  model.will(asksForRefund({ order_id: "4471", amount: 499.9 }));
  await window.click("Replay");
  await window.see("Differs", ".replayed-turn");
  await checkPage("replay");

  await window.click("Tests");
  await addModel(window, "small");
  model.will(asksInWords(), says("I could not."));
  await window.click("Run tests");
  await window.click("order-4471-never-came-refund", ".case-result");
  await window.see("Validation failed", ".case-run");
  await checkPage("tests");
  await checkPage.behind("Edit order-4471-never-came-refund", "edit-case");
  await checkPage.behind("Delete order-4471-never-came-refund", "delete-case");

  await window.click("Settings");
  await window.click("Telemetry");
  await window.control("Include message text");
  await checkPage("telemetry");
}
