import assert from "node:assert/strict";
import { asksForRefund, says } from "./support/model.mjs";
import { latch, sendJson } from "./support/servers.mjs";
import { KEYS } from "./support/window.mjs";
import { supportConfig, windowTest } from "./support/windowTest.mjs";

const config = supportConfig;

windowTest("Stop ends a reply, and Resume asks again", { config }, async ({ window, model }) => {
  model.will(says("Once upon a time", latch()), says("A shorter tale."));
  await window.say("Tell me a story.");
  await window.see("Once upon a time", ".markdown");
  await window.click("Stop");
  await window.see("Stopped", ".callout");
  await window.see("Once upon a time", ".markdown");

  await window.click("Resume");
  await window.see("A shorter tale.");
  assert.deepEqual(await window.texts(".markdown"), ["A shorter tale."]);
});

windowTest("Stop waits for a gated call's answer", { config }, async ({ window, model, shop }) => {
  const answered = latch();
  model.will(asksForRefund());
  shop.answer = (response) => answered.then(() => sendJson(response, 200, {}));
  await window.say("Refund order 4471.");
  await window.click("Approve");
  await window.see("Running", ".call-chip");
  await window.click("Stop");
  await window.see("Stopping: waiting for the gated call's answer");

  answered.release();
  await window.see("Executed", ".call-chip");
  await window.see("Stopped", ".callout");
  assert.equal(model.requests.length, 1);
});

windowTest("a message is held while the agent works, and can be taken back", { config }, async ({ window, model }) => {
  const finished = latch();
  model.will(says("Looking", finished), says("Here is the second answer."));
  await window.say("First.");
  await window.see("Looking", ".markdown");
  await window.say("Secnod.");
  await window.click("Take back");
  await window.seeNo(".held");
  assert.equal(await window.value("Message"), "Secnod.");

  await window.say("Second.");
  await window.see("Second.", ".held");
  assert.equal(model.requests.length, 1);
  finished.release();
  await window.see("Here is the second answer.");
  assert.deepEqual(await window.texts(".user-message"), ["You: First.", "You: Second."]);
});

windowTest("Enter holds a message while a call waits, and Send now cancels it", { config }, async (setup) => {
  const { window, model, shop } = setup;
  model.will(asksForRefund(), says("Glad it came."));
  await window.say("Refund order 4471.");
  await window.control("Approve");
  await window.fill("Message", "Never mind, it came.");
  await window.see("Sending now cancels the call to process_refund.", ".composer");
  await window.press(KEYS.enter);
  await window.see("Never mind, it came.", ".held");
  await window.control("Approve");

  await window.click("Send now", ".held");
  await window.see("Glad it came.");
  await window.see("Cancelled", ".call-chip");
  assert.deepEqual(shop.refunds, []);
});

windowTest("neither Shift+Enter nor an input method's Enter sends", { config }, async ({ window, model }) => {
  model.will(says("Got it."));
  await window.fill("Message", "a");
  await window.press(KEYS.shift, KEYS.enter);
  await window.run(() => {
    for (const composition of [{ isComposing: true }, { keyCode: 229 }]) {
      document.activeElement.dispatchEvent(
        new KeyboardEvent("keydown", { key: "Enter", bubbles: true, ...composition }),
      );
    }
  });
  await window.press("b");
  await window.press(KEYS.enter);
  await window.see("Got it.");
  assert.equal(model.lastMessage().content, "a\nb");
});
