import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { supportConfig } from "./support/configs.mjs";
import { fails, says } from "./support/model.mjs";
import { refundAndThank } from "./support/summaries.mjs";
import { KEYS } from "./support/window.mjs";
import { windowTest } from "./support/windowTest.mjs";

const config = supportConfig;

const TITLE = "Order 4471 never came. Refund the $49.99.";

windowTest(
  "a fork runs nothing again, says what is not undone, and outlives its original",
  { config },
  async (setup) => {
    const { window, model, shop } = setup;
    await refundAndThank(setup);
    await window.click("Edit and fork", ".turn");
    assert.match(await window.see("1 gated call is not undone", "[role=dialog]"), /process_refund.*4471.*Executed/s);
    await window.press(KEYS.escape);

    model.will(says("In three days."));
    await window.click("Edit and fork");
    assert.equal(await window.value("Edited message"), "Thank you.");
    assert.deepEqual(await window.texts("[role=dialog] .callout"), []);
    await window.fill("Edited message", "When will it arrive?");
    await window.click("Fork");
    await window.see("In three days.");
    assert.deepEqual(await window.texts(".user-message"), [`You: ${TITLE}`, "You: When will it arrive?"]);
    await window.see("When will it arrive?", ".fork-point + .turn");
    assert.equal(shop.refunds.length, 1);

    await window.click("Inspect this call");
    await window.see("4471", ".inspector");

    await window.click("Open the original");
    await window.see("You are welcome.");
    await window.click(`Options for ${TITLE}`);
    await window.click("Delete…");
    assert.match(await window.see("What stays", ".callout"), /3 entries in the audit log.*1 fork.*\(fork\)/s);
    await window.click("Delete");
    await window.click(`${TITLE} (fork)`);
    await window.see("Forked from a deleted chat.", ".fork-point");
  },
);

windowTest("a copied turn that failed cannot be tried again", { config }, async ({ window, model }) => {
  model.will(fails(400, "Not today."), says("Hello."), says("Good morning."));
  await window.say("Hi");
  await window.control("Try again");
  await window.say("Hi again");
  await window.see("Hello.");
  await window.click("Edit and fork");
  await window.click("Fork");
  await window.see("Good morning.");
  await window.see("Not today.", ".turn .callout");
  assert.deepEqual(await window.texts(".turn .callout button"), []);
});

windowTest("a chat is exported as Markdown and as JSON", { config }, async (setup) => {
  const { window } = setup;
  await refundAndThank(setup);
  async function exported(format, ending) {
    await window.click(`Options for ${TITLE}`);
    await window.click(`Export as ${format}`);
    return readFileSync(await window.see(ending, ".banners code"), "utf8");
  }
  assert.match(await exported("Markdown", ".md"), /"amount":49\.99.*You are welcome\./s);
  assert.equal(JSON.parse(await exported("JSON", ".json")).title, TITLE);
  await window.click("Dismiss");
  await window.seeNo(".banners .callout");
});
