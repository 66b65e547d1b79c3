import assert from "node:assert/strict";

/** Visits the pages of a refund whose order changes while it waits. */
export async function precheckTour({ window, cli }, checkPage) {
  await window.click("A fair refund");
  await window.click("Edit…");
  await window.fill("amount", "10");
  await window.see("Precheck of your edit");
  await window.control("Approve the edit");
  await checkPage("edit-precheck");
  await window.click("Back");

  const other = await cli("run", "--call", "process_refund", '{"order_id": "4471", "amount": 30}');
  await cli("approve", other.calls[0].id);
  await window.click("Approvals 1 waiting");
  await window.click("Check again");
  await window.see("this call would not run");
  await checkPage("stale-precheck");
  await window.click("Approve");
  assert.match(await window.see("did not run", ".failure-notices"), /19\.99/);
  await checkPage("failure-notice");
}
