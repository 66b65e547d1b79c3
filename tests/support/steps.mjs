import assert from "node:assert/strict";
import { asksForRefund, says } from "./model.mjs";
import { sendJson } from "./servers.mjs";

/** Adds a server by its address in Settings, under the name "local". */
export async function addServer(window, url) {
  await window.click("Settings");
  await window.click("Another server");
  await window.fill("Name", "local");
  await window.fill("Address", url);
  await window.click("Add");
}

export async function saveKey(window, key) {
  await window.fill("API key", key);
  await window.click("Save key");
}

/** Picks the option of a list that has these words in it. */
export async function pick(window, name, words) {
  const list = await window.control(name);
  const options = await window.run((list) => [...list.options].map((it) => it.text), list);
  const option = options.find((it) => it.includes(words));
  assert.ok(option, `${words} is among ${options.join(" | ")}`);
  await window.choose(name, option);
}

/** Opens the Shop, and returns the text of the first order that shows a refund. */
export async function refundInShop(window) {
  await window.click("Shop");
  return window.see("Refunded", "tbody tr");
}

export async function deleteChat(window, title) {
  await window.click(`Options for ${title}`);
  await window.click("Delete…");
  await window.click("Delete");
}

/** Starts a session on the command line in which the user wants $20 back. Returns the call that then waits. */
export async function requestRefund({ model, cli }, order_id, amount = 20) {
  model.will(asksForRefund({ order_id, amount }));
  return (await cli("run", `Please refund $20 for order ${order_id}.`)).calls[0];
}

/** Requests two refunds, approves the first with an edit, and rejects the second. */
export async function decideTwoRefunds(setup) {
  const [first, second] = [await requestRefund(setup, "8000"), await requestRefund(setup, "8001")];
  setup.model.will(says("Done."), says("Sorry."));
  await setup.cli("approve", first.id, "--args", '{"order_id": "8000", "amount": 12.5}');
  await setup.cli("reject", second.id, "--reason", "It was signed for.");
}

/** Approves the waiting refund, and breaks the log before the shop answers. Returns a function that repairs the log. */
export async function loseAnswer({ window, shop, sql }) {
  shop.answer = async (response) => {
    await sql("CREATE TRIGGER broken BEFORE INSERT ON events BEGIN SELECT RAISE(FAIL, 'disk I/O error'); END");
    sendJson(response, 200, {});
  };
  await window.click("Approve");
  await window.see("A tool's answer could not be saved", ".banners");
  return () => sql("DROP TRIGGER broken");
}
