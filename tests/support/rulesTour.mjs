import { aTicket, buildRules, decide, deskConfig, play, startPayments } from "./desk.mjs";

/** Visits a tool's rules and the ledger. */
export async function rulesTour(setup, checkPage) {
  const { window, model, own, writeConfig } = setup;
  writeConfig(deskConfig(model, own(await startPayments())));
  await window.click("Ledger");
  await window.see("No action has been taken yet");
  await checkPage("ledger-empty");
  await window.click("Tools");
  await window.click("Rules of refund");
  await window.control("Make a call");
  await checkPage("rules-no-call");

  const wrongCard = aTicket(2, { mistake: (right, { payment_method }) => [{ ...right, payment_method }] });
  for (const ticket of [wrongCard, aTicket(1, { line: 2 }), aTicket(0)]) {
    await decide(setup, "approve", (await play(setup, ticket))[0]);
  }
  await window.click("Tools");
  await buildRules(window);
  await window.see("order 10417", ".example-title");
  await window.click("Edit check 3");
  await checkPage("rules-check");
  await checkPage.behind("order › payment_method", "rules-field");
  await checkPage.behind("Add a lookup", "rules-lookups");
  await window.click("Change how order is looked up");
  await window.click("Edit limit 1");
  await checkPage("rules-limit");
  await window.click("Older call");
  await window.click("Older call");
  await window.click("Try on past calls");
  await window.click("Look the facts up now");
  await window.see("in red", ".past-call");
  await checkPage("rules-past-calls");
  await window.click("Save rules");
  await window.see("4 checks");
  await checkPage("tools-with-rules");

  for (const customer of [3, 4, 5]) await play(setup, aTicket(customer));
  await window.click("Ledger");
  await window.see("EUR", ".ledger-totals");
  await checkPage("ledger");
}
