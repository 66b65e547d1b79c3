import assert from "node:assert/strict";
import { supportConfig } from "./support/configs.mjs";
import { says } from "./support/model.mjs";
import { report } from "./support/report.mjs";
import { selected } from "./support/selection.mjs";
import { latch } from "./support/servers.mjs";
import { until } from "./support/until.mjs";
import { windowTest } from "./support/windowTest.mjs";

/** This function runs in the page. It scrolls up to the first table, and selects it. */
function selectFirstTable() {
  const table = document.querySelector(".markdown table");
  table.scrollIntoView({ block: "center" });
  getSelection().selectAllChildren(table);
}

/** This function runs in the page. It selects the start of the paragraph that is being written. */
function selectInLastParagraph() {
  const text = document.querySelector(".markdown > p:last-child").firstChild;
  getSelection().setBaseAndExtent(text, 0, text, 8);
}

windowTest("a reply that streams keeps the reader's place and selection", { config: supportConfig }, async (setup) => {
  const { window, model } = setup;
  const [writing, reading] = [latch(), latch()];
  model.will(says(report(4), "\n\nThe last order", writing, " is late.\n\n", reading, report(4, 5), "\n\nThe end."));
  await window.say("Report on every order.");
  await window.see("The last order", ".markdown > p:not(.markdown-source)");
  await window.see("def", ".hljs-keyword");

  await window.run(selectInLastParagraph);
  writing.release();
  await window.see("The last order is late.");
  assert.equal((await window.run(selected)).text, "The last");

  await window.run(selectFirstTable);
  await window.control("Latest");
  const before = await window.run(selected);
  assert.match(before.text, /Teapot/);
  reading.release();
  await window.see("The end.", "[data-status=done]");
  assert.deepEqual(await window.run(selected), before);
});

windowTest("a chat that nobody scrolls shows each new card", {}, async ({ window }) => {
  await window.resize(900, 600);
  await window.click("A fair refund");
  await window.click("Approve");
  await window.see("Executed", "[data-status=done]");
  // The list of scenes disappears, so the chat gets shorter before it grows.
  await window.click("An invented value");
  await window.see("Found nowhere", ".question");
  const isInView = () => document.querySelector(".question").getBoundingClientRect().top < innerHeight / 2;
  await until("the card to be in view", () => window.run(isInView));
});
