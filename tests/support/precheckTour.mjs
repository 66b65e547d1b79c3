import assert from "node:assert/strict";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { withPrecheck } from "./configs.mjs";
import { asksForRefund } from "./model.mjs";

/** Visits the pages of a refund whose precheck begins to fail while it waits. */
export async function precheckTour(setup, checkPage) {
  const { window, model, home, writeConfig } = setup;
  const order = join(home, "order.json");
  writeFileSync(order, JSON.stringify({ item: "Cast-iron teapot", left_to_refund: 49.99 }));
  writeConfig(withPrecheck(setup));
  model.will(asksForRefund());
  await window.see("Support", ".welcome");
  await window.say("Refund $49.99 for order 4471.");
  assert.match(await window.see("Precheck by read_order", ".question"), /Left to refund\s+49\.99/);
  await checkPage("precheck");
  await window.click("Edit…");
  await window.fill("amount", "10");
  await window.see("Precheck of your edit");
  await window.control("Approve the edit");
  await checkPage("edit-precheck");
  await window.click("Back");

  rmSync(order);
  await window.click("Approvals 1 waiting");
  await window.click("Check again");
  await window.see("this call would not run");
  await checkPage("stale-precheck");
  await window.click("Approve");
  assert.match(await window.see("did not run", ".failure-notices"), /order\.json/);
  await checkPage("failure-notice");
}
