import { A_PARCEL, withLimits, withParcels, withWebPage } from "./configs.mjs";
import { asks, asksForRefund, call, cites, says, streams } from "./model.mjs";
import { sendJson } from "./servers.mjs";
import { decideTwoRefunds, loseAnswer, requestRefund } from "./steps.mjs";

/** Visits flags, edits, the inbox, the audit log and limits. */
export async function gateTour(setup, checkPage) {
  setup.shop.answer = (response) => sendJson(response, 200, { refunded: true });
  for (const part of [inbox, edit, audit, limits]) await part(setup, checkPage);
}

async function startChat({ window, model }, message, ...replies) {
  model.will(...replies);
  await window.click("New chat");
  await window.see("New chat", "h1");
  await window.say(message);
}

async function inbox(setup, checkPage) {
  const { window, model, writeConfig } = setup;
  writeConfig(withWebPage(setup));
  const planted = asksForRefund({ order_id: "7788", amount: 35, extra: "44\u202E17" });
  await startChat(setup, "Read the returns page, then refund me.", asks(call("read_page", {})), planted);
  await window.control("Approve anyway");
  await checkPage("flagged");

  for (const [order, amount] of [["7000"], ["7001", 200], ["7002"]]) await requestRefund(setup, order, amount);
  await window.click("Approvals 5 waiting");
  await window.control("Move on");
  await window.type("jj");
  await window.see("7000", ".question");
  await window.control("Approve");
  await checkPage("inbox");
  await window.click("Allow for this chat…");
  await window.control("Approve and allow");
  await checkPage("allowing");
  model.will(says("It is refunded."));
  await window.click("Approve and allow");
  await window.see("Executed", ".last-decided");
  await window.control("Approve anyway");
  await checkPage("inbox-flagged");
  await window.click("Show the last decision in its chat");
  await window.see("It is refunded.");
  await checkPage("allowed");
}

async function edit(setup, checkPage) {
  const { window, writeConfig } = setup;
  writeConfig(withParcels(setup));
  await startChat(setup, "Send the teapot to LS1.", asks(call("send_parcel", A_PARCEL)), says("It is booked."));
  await window.click("Edit…");
  await window.click("Add value");
  await window.fill("value", "-5");
  await window.see("must be at least 0", ".editor");
  await checkPage("edit-fault");
  await window.fill("value", "1.049,90");
  await window.see("1049.90", ".changes");
  await window.click("Edit as JSON");
  await window.control("Approve the edit");
  await checkPage("edit-json");
  await window.click("Approve the edit");
  await window.see("It is booked.");
  await window.click("Inspect this call");
  await window.see("What ran", ".inspector");
  await checkPage("edited");
}

async function audit(setup, checkPage) {
  const { window, sql } = setup;
  await decideTwoRefunds(setup);
  await window.click("Audit log");
  await window.see("Rejected", ".audit-line");
  await checkPage("audit");
  await sql("UPDATE audit SET entry = 'scribbled over' WHERE number = 2");
  await window.fill("Search", "8000");
  await window.see("Damaged", ".audit-line:nth-child(4)");
  await window.click("Verify");
  await window.click("Export CSV");
  await window.see("Saved");
  await checkPage("audit-damaged");
  await window.click(await window.see("", ".audit-line small"));
  await window.run(() => document.querySelector(".audit-lines").scrollIntoView());
  await checkPage("audit-entry");
}

async function limits(setup, checkPage) {
  const { window, writeConfig } = setup;
  writeConfig(withLimits("max_message_tokens = 500")(setup));
  await startChat(setup, "Refund it.", asksForRefund({}));
  await window.see("Limit reached");
  await checkPage("limit");
  await window.click("Change the limits");
  await window.fill("Tokens", "50000");
  await checkPage("limits");
  await window.click("Save agent");
  await window.control("New agent");

  const filtered = streams([cites("Returns", "https://shop.example/returns"), "The page says"], "content_filter");
  await startChat(setup, "What does the returns page say?", filtered, asksForRefund({ order_id: "9000", amount: 5 }));
  await window.click("web_search");
  await window.see("The content filter");
  await checkPage("provider-run");
  await window.say("Refund $5 for order 9000.");
  await loseAnswer(setup);
  await checkPage("save-error");
}
