import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { withPrecheck } from "./support/configs.mjs";
import { asksForRefund, says } from "./support/model.mjs";
import { requestRefund } from "./support/steps.mjs";
import { until } from "./support/until.mjs";
import { windowTest } from "./support/windowTest.mjs";

const config = withPrecheck;

windowTest("an approval holds only for what was shown, and the audit log has the rest", { config }, async (setup) => {
  const { window, model, shop, home, cli, writeConfig } = setup;
  const setRefunded = (refunded) => writeFileSync(join(home, "order.json"), JSON.stringify({ total: 49.99, refunded }));
  setRefunded(0);
  model.will(asksForRefund({ order_id: "4471", amount: 20, extra: "2027-01-08" }));
  await window.say("Please refund $20 for order 4471 next Friday.");
  await window.see("so it was chosen or worked out.", ".question[data-tone=warn]");

  setRefunded(20);
  await window.click("Approve");
  const changed = await window.see("refunded was 0, and is now 20.", ".question[data-tone=bad]");
  assert.match(changed, /It has not run/);

  await window.click("Approvals 1 waiting");
  await window.see("1 flagged", ".title-bar");
  model.will(asksForRefund({ order_id: "4471", amount: 20, extra: "2027-01-08" }), says("Done."));
  await cli("approve", (await cli("run", "Please refund $20 for order 4471.")).calls[0].id);
  await window.see("An earlier call asked for the same, and ran.", ".question");
  await window.click("Approve anyway");
  await until("the new question", async () => !(await window.texts(".question"))[0]?.includes("refunded was"));
  assert.equal(shop.refunds.length, 1);

  const waiting = await requestRefund(setup, "8000");
  model.will(says("Hello."));
  writeConfig(config(setup).replace("precheck =", 'approval = { when = "args.amount > 100" }\nprecheck ='));
  await cli("run", "--session", waiting.session, "Any news?");
  await window.click("Audit log");
  await window.see("Now asks when args.amount > 100", ".audit-line");
  await window.see("A new message was sent", ".audit-line");
  await window.see("2 flags", ".audit-line .badge[data-tone=bad]");
  const listed = await window.run(() => document.querySelector(".audit-call .badge[data-tone=bad]").title);
  assert.match(listed, /refunded was 0, and is now 20/);
});
