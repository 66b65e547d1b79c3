import assert from "node:assert/strict";
import { supportConfig } from "./support/configs.mjs";
import { says } from "./support/model.mjs";
import { sendJson } from "./support/servers.mjs";
import { requestRefund } from "./support/steps.mjs";
import { KEYS } from "./support/window.mjs";
import { windowTest } from "./support/windowTest.mjs";

const config = supportConfig;

async function search(window, words) {
  await window.press(KEYS.control, "k");
  await window.seeFocus(".search input");
  await window.type(words);
}

windowTest("keys alone lead to a hit, also one far back in a long chat", { config }, async ({ window, model, cli }) => {
  model.will(says("The <i>lantern</i> is green."));
  const { session } = await cli("run", "Which colour?");
  for (let number = 2; number <= 45; number++) {
    model.will(says(`Answer ${number}.`));
    await cli("run", "--session", session, `Question ${number}.`);
  }
  model.will(says("Sorry."));
  await cli("run", "My lantern broke.");

  await window.control("Message");
  await search(window, "lante");
  await window.see("The <i>lantern</i> is green.", ".hit");
  assert.deepEqual(await window.texts("[cmdk-group-heading] strong"), ["My lantern broke.", "Which colour?"]);
  assert.deepEqual(await window.texts(".hit mark"), ["lantern", "lantern"]);
  await window.press(KEYS.down);
  await window.press(KEYS.enter);
  await window.seeFocus(".step[data-linked]", "is green");

  await search(window, "lantern");
  await window.see("Found in 2 chats");
  await window.type(" broke");
  await window.see("Found in 1 chat");
  await window.press(KEYS.enter);
  await window.see("lantern", ".user-message[data-linked] mark");
});

windowTest("a result is found, and a search with no hit gives the focus back", { config }, async (setup) => {
  const { window, model, shop, cli } = setup;
  shop.answer = (response) => sendJson(response, 200, { receipt: "zebra42" });
  const { id } = await requestRefund(setup, "8000");
  model.will(says("Done."));
  await cli("approve", id);

  await window.click("Message");
  await search(window, 'giraffe "(');
  await window.see('No chat has all of “giraffe "(”');
  await window.press(KEYS.escape);
  await window.seeFocus("textarea");

  await window.click("Search chats");
  await window.fill("Words to find", "zebra");
  await window.see("zebra42", ".hit[data-selected=true]");
  await window.press(KEYS.enter);
  await window.see("zebra42", ".call-result mark");
});
