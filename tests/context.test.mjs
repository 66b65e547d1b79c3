import assert from "node:assert/strict";
import { supportConfig, withLimits } from "./support/configs.mjs";
import { fails, says, streams } from "./support/model.mjs";
import { latch } from "./support/servers.mjs";
import { refundAndThank, withContextWindow } from "./support/summaries.mjs";
import { KEYS } from "./support/window.mjs";
import { windowTest } from "./support/windowTest.mjs";

const config = withContextWindow;

const lastSent = (model) => JSON.stringify(model.requests.at(-1).body.messages);

windowTest("a summary is made by hand, read beside the past calls, and corrected", { config }, async (setup) => {
  const { window, model } = setup;
  await refundAndThank(setup);
  await window.see("21% of the context window is used. A summary is made at 80%.", ".context-meter");
  await window.click("What the model sees");
  await window.click("Instructions");
  await window.see("You are the support desk.", ".inspector pre");

  const written = latch();
  model.will(says("The customer got ", written, "a voucher."));
  await window.click("Summarize now");
  await window.see("Summarizing the earlier conversation", "[role=status]");
  await window.see("The agent is at work.", ".summarize-now");
  assert.doesNotMatch(await window.see("", ".turns"), /The customer got/);
  written.release();

  await window.click("Past calls", ".inspector");
  assert.match(await window.see("process_refund", ".inspector pre"), /4471.*executed/);
  await window.see("There is nothing new before the last turn", ".summarize-now");
  await window.see("up to the answer to “Order 4471 never came.", ".summary-coverage");
  await window.click("Earlier conversation summarized");
  await window.see("The customer got a voucher.", ".summary-text");
  await window.see("812 in · 40 out", ".summary-requests");
  await window.click("Inspect: Summary request");
  await window.see("Request for a summary", ".inspector h2");
  await window.see("Order 4471 never came.", ".inspector pre");

  await window.click("Correct…");
  await window.fill("Summary", "The customer got their money back.");
  await window.press(KEYS.escape);
  await window.see("What you typed is not saved.", "[role=dialog]");
  await window.press(KEYS.control, KEYS.enter);
  await window.see("Corrected by", ".summary-marker");
  assert.equal((await window.texts(".summary-marker")).length, 1);

  model.will(says("Goodbye."));
  await window.say("Bye.");
  await window.see("Goodbye.");
  assert.match(lastSent(model), /their money back/);
  assert.doesNotMatch(lastSent(model), /voucher|never came/);
  await window.see("Order 4471 never came.", ".user-message");

  // A correction that is made during a later turn is shown in that turn.
  await window.click("Correct…");
  await window.fill("Summary", "The customer got $49.99 back.");
  await window.click("Save");
  await window.see("A newer summary has taken its place.", ".summary-card");
  await window.click("Summary of the earlier conversation");
  await window.see("$49.99 back.", ".turn:last-of-type .summary-text");
  assert.deepEqual(await window.texts(".summary-card button"), ["Correct…"]);
});

windowTest("a summary that fails is tried again, and one that hangs is stopped", { config }, async (setup) => {
  const { window, model } = setup;
  await refundAndThank(setup);
  await window.click("What the model sees");
  model.will(says(latch()));
  await window.click("Summarize now");
  await window.see("Summarizing the earlier conversation");
  await window.click("Stop");
  await window.see("Summary not finished", "[data-status=done]");

  model.will(fails(400, "Not now."));
  await window.click("Summarize now");
  await window.see("The last summary failed.", ".summarize-now");
  await window.click("Give it up");
  await window.seeNo(".turn .callout");

  model.will(fails(400, "Not today."), streams(["The customer was"], "length"));
  await window.click("Summarize now");
  assert.match(await window.see("The summary failed", ".callout"), /Not today.*Nothing was lost/s);
  await window.click("Try again");
  await window.see("Cut short", ".summary-marker");
  assert.deepEqual(await window.texts(".turn .callout"), []);
});

windowTest(
  "an overflow reveals the context window, and reads as one summary",
  { config: supportConfig },
  async (setup) => {
    const { window, model } = setup;
    model.will(says("Noted."), says("Noted too."));
    await window.paste("Message", `Read this. ${"The lamp is green. ".repeat(150)}`);
    await window.press(KEYS.enter);
    await window.see("Noted.", "[data-status=done]");
    await window.say("And it is tall.");
    await window.see("Noted too.", "[data-status=done]");
    await window.click("What the model sees");
    await window.see("This model's window is not known.", ".inspector");

    const tooLong = fails(
      400,
      "This model's maximum context length is 1024 tokens. However, you requested 1400 tokens.",
    );
    const answer = (response) => says(model.requests.at(-1).body.tools ? "It is green." : "A green lamp.")(response);
    model.will(tooLong, ...Array(12).fill(answer));
    await window.say("What colour is it?");
    await window.see("It is green.", "[data-status=done]");
    await window.see("of 1,024 tokens", ".context-size");
    assert.deepEqual(await window.texts(".turn .callout"), []);
    assert.equal((await window.texts(".summary-marker")).length, 1);
    await window.click("Earlier conversation summarized");
    assert.match(await window.see("The request that was too long", ".summary-requests"), /Summary request 2/);
  },
);

windowTest(
  "the threshold is set in the agent's editor",
  { config: withLimits("context_window = 8000") },
  async (setup) => {
    const { window, model } = setup;
    model.will(says("Hello."));
    await window.say("Hi");
    await window.see("Hello.");
    await window.click("Agents");
    await window.click("Edit support");
    await window.fill("Summarize at", "5");
    await window.see("It cannot be less than 10.", ".error-text");
    await window.fill("Summarize at", "50");
    await window.click("Save agent");
    await window.control("New agent");
    await window.click("Hi", "nav");
    await window.see("A summary is made at 50%.", ".context-meter");
  },
);
