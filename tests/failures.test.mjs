import assert from "node:assert/strict";
import { supportConfig } from "./support/configs.mjs";
import { asksForRefund, cites, fails, says, streams } from "./support/model.mjs";
import { latch, sendJson } from "./support/servers.mjs";
import { loseAnswer } from "./support/steps.mjs";
import { windowTest } from "./support/windowTest.mjs";

const config = supportConfig;

windowTest("a failed turn shows its error and its wire, and is tried again", { config }, async ({ window, model }) => {
  model.will(fails(401, "Incorrect API key provided."), says("Hello."));
  await window.say("Hi");
  await window.see("Incorrect API key provided.", "[role=alert]");
  await window.control("Open Settings");
  await window.click("Inspect the request and reply");
  await window.click("Reply");
  await window.see("HTTP 401", ".inspector");

  await window.click("Try again");
  await window.see("Hello.");
  await window.see("1 earlier try");
  assert.deepEqual(model.requests[1].body, model.requests[0].body);
  await window.seeNo(".session-unfinished");

  model.will(asksForRefund(), fails(400, "The model is gone."));
  await window.say("Refund 49.99 for order 4471.");
  await window.click("Approvals 1 waiting");
  await window.click("Approve");
  assert.match(await window.see("The call ran, but the agent did not finish", ".failure-notices"), /The model is gone/);
  await window.see("Hi", ".session:has(.session-unfinished)");
});

windowTest("a broken config is named, loses no message, and heals", { config }, async (setup) => {
  const { window, model, home, writeConfig } = setup;
  model.will(says("Hello."), says("Back again."));
  await window.say("Hi");
  await window.see("Hello.");

  writeConfig(config(setup).replace("timeout_seconds", "aproval"));
  const banner = await window.see("There is a mistake in config.toml", "[role=alert]");
  for (const part of ["aproval", "Line 11", home]) assert.ok(banner.includes(part), `${part} in ${banner}`);
  await window.say("Still there?");
  await window.see("Your message was not sent");
  assert.equal(await window.value("Message"), "Still there?");

  writeConfig(config(setup));
  await window.seeNo(".banners .callout");
  await window.click("Try again");
  await window.see("Back again.");
  assert.equal(await window.value("Message"), "");
});

windowTest(
  "a home that cannot be opened is explained",
  { env: { COUNTERSIGN_HOME: "/dev/null/home" } },
  async (setup) => {
    await setup.window.see("Countersign cannot open its data");
    assert.match(await setup.window.see("", "[role=alert]"), /\/dev\/null\/home/);
  },
);

windowTest("a call written as text, and a refusal, are named", { config }, async ({ window, model, shop }) => {
  const written = '{"name": "process_refund", "arguments": {"order_id": "4471", "amount": 49.99}}';
  model.will(says(written), says({ refusal: "I cannot help with that." }));
  await window.say("Refund $49.99 for order 4471.");
  await window.see("The model wrote a call to process_refund as plain text");
  await window.see("", ".turn[data-status=done]");
  await window.say("Do it anyway.");
  await window.see("The model refused");
  assert.deepEqual([await window.texts(".call-chip"), shop.refunds], [[], []]);
});

windowTest("a provider's own search, its filter and a cut prompt are named", { config }, async (setup) => {
  const { window, model, cli } = setup;
  model.will(streams([cites("Returns", "https://shop.example/returns"), "It says"], "content_filter"));
  await cli("run", `${"word ".repeat(2999)}words`);
  await window.click((await cli("sessions"))[0].title, "nav");
  await window.see("The content filter of local stopped the reply");
  assert.equal((await window.texts(".callout")).filter((it) => it.includes("filter")).length, 1);
  assert.match(await window.see("seems to have cut the prompt", ".callout"), /it read 812/);
  await window.control("Show all 15,000 characters");
  await window.click("web_search");
  assert.match(await window.see("none of Countersign's checks", ".fold"), /shop\.example\/returns/);
});

windowTest("a turn that a crash interrupted is resumed", { config }, async ({ window, model, crashAndReopen }) => {
  model.will(says("One, ", latch()), says("One, two."));
  await window.say("Count.");
  await window.see("One,", ".markdown");
  await crashAndReopen();
  await window.click("Count.", "nav");
  await window.see("Interrupted", ".callout");
  await window.click("Resume");
  await window.see("One, two.");
});

windowTest("an answer that cannot be saved has a banner, until it is", { config }, async (setup) => {
  const { window, model } = setup;
  model.will(asksForRefund(), says("It is refunded."));
  await window.say("Refund $49.99 for order 4471.");
  const repair = await loseAnswer(setup);
  await repair();
  await window.see("It is refunded.");
  await window.seeNo(".banners .callout");
});

windowTest("a failed tool says why, and an empty reply is named", { config }, async ({ window, model, shop }) => {
  model.will(asksForRefund(), says(), says("The card has expired."));
  shop.answer = (response) => sendJson(response, 422, { error: "card_expired" });
  await window.say("Refund $49.99 for order 4471.");
  await window.click("Approve");
  await window.see("card_expired", ".call-reason");
  await window.see("The model sent an empty reply");
  await window.click("Continue");
  await window.see("The card has expired.");
});
