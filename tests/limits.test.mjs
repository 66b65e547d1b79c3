import assert from "node:assert/strict";
import { supportConfig } from "./support/configs.mjs";
import { asksForRefund, says } from "./support/model.mjs";
import { windowTest } from "./support/windowTest.mjs";

const config = supportConfig;
const invalidCall = () => asksForRefund({});

windowTest("a limit set in the editor ends a turn, which can go on", { config }, async ({ window, model }) => {
  await window.click("Agents");
  await window.click("Edit support");
  await window.fill("Tokens", "1.5");
  await window.click("Save agent");
  await window.see("It must be a whole number");
  await window.fill("Tokens", "500");
  await window.click("Save agent");
  await window.control("New agent");

  model.will(invalidCall(), says("Which order?"));
  await window.click("New chat");
  await window.say("Refund it.");
  assert.match(await window.see("Limit reached", ".callout"), /852 tokens/);
  await window.click("Change the limits");
  assert.equal(await window.value("Tokens"), "500");
  await window.click("Refund it.", "nav");
  await window.click("Continue");
  await window.see("Which order?");
});

windowTest("a model that repeats a failing call is stopped, and tried again", { config }, async ({ window, model }) => {
  model.will(invalidCall(), invalidCall(), invalidCall(), says("Which order?"));
  await window.say("Refund it.");
  assert.match(await window.see("going round in circles", ".callout"), /3 times in a row/);
  await window.click("Try again");
  await window.see("Which order?");
});
