import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { userInfo } from "node:os";
import { withGate } from "./support/configs.mjs";
import { asksForRefund, says } from "./support/model.mjs";
import { requestRefund } from "./support/steps.mjs";
import { windowTest } from "./support/windowTest.mjs";

const config = withGate(`approval = { when = "args.amount > 10" }
title = "Refund {amount} for order {args.order_id}"
amount = { value = "args.amount", currency = "USD" }`);

windowTest("the ledger adds up what ran, sets an unknown outcome apart, and is exported", { config }, async (setup) => {
  const { window, model, shop, cli } = setup;
  await window.click("Ledger");
  await window.see("No action has been taken yet");

  model.will(asksForRefund({ order_id: "7000", amount: 0.1 }), says("Done."));
  await cli("run", "Please refund $0.10 for order 7000.");
  const [edited, rejected, lost] = [
    await requestRefund(setup, "8000"),
    await requestRefund(setup, "8001"),
    await requestRefund(setup, "8002"),
  ];
  model.will(says("Done."), says("Sorry."));
  await cli("approve", edited.id, "--args", '{"order_id": "8000", "amount": 12.2}');
  await cli("reject", rejected.id);
  shop.answer = (response) => response.destroy();
  await cli("approve", lost.id);

  await window.see("1 call may have run, and is in no total");
  await window.see("Outcome unknown", ".ledger-rows");
  assert.deepEqual(await window.texts(".ledger-sum td"), ["2", "$12.30", "1"]);
  assert.deepEqual(await window.texts(".ledger-rows td.figure"), ["maybe $20.00", "$12.20", "$0.10"]);
  assert.deepEqual(await window.texts(".ledger-signer"), [userInfo().username, userInfo().username, "A rule"]);

  await window.click("Export CSV");
  const csv = readFileSync(await window.see(".csv", ".callout code"), "utf8");
  assert.equal(csv.trim().split("\n").length, 4);
  assert.match(csv, /Refund \$12\.20 for order 8000/);

  await window.click("Open its chat", ".ledger-rows tbody tr:nth-child(2)");
  await window.see("Please refund $20 for order 8000.", ".turn");
  await window.click("Ledger");
  await window.choose("Signed by", "A rule or an allowance");
  await window.seeNo(".ledger-doubt");
  assert.deepEqual(await window.texts(".ledger-sum td"), ["1", "$0.10"]);
});
