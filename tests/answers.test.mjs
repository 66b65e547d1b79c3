import assert from "node:assert/strict";
import { supportConfig } from "./support/configs.mjs";
import { fails, says } from "./support/model.mjs";
import { A_TICKET } from "./support/teams.mjs";
import { until } from "./support/until.mjs";
import { KEYS } from "./support/window.mjs";
import { windowTest } from "./support/windowTest.mjs";

async function copied(window, button) {
  await window.click(button);
  await window.control("Copied");
  // The clipboard is read from the event, since WebKit changes runs of spaces as it inserts them.
  await window.run(
    (box) => {
      box.onpaste = (event) => {
        event.preventDefault();
        box.pasted = event.clipboardData.getData("text/plain");
      };
      box.focus();
    },
    await window.control("Message"),
  );
  await window.press(KEYS.control, "v");
  return until("the paste", () => window.run(() => document.activeElement.pasted));
}

windowTest("a record is sent back, repaired, and shown as a form", { config: supportConfig }, async (setup) => {
  const { window, model } = setup;
  const answers = [{ ...A_TICKET, urgent: "very" }, A_TICKET].map((it) => says(JSON.stringify(it)));
  model.will(fails(400, "response_format is not supported."), ...answers);
  await window.click("Extract a record");
  await window.see("Email extractor", ".welcome");
  await window.click("Send");
  assert.match(await window.see("Order id", ".answer"), /Name\s+No value.*Order id\s+4471.*Urgent\s+Yes/s);
  const notes = await window.texts(".turn .callout");
  assert.equal(notes.length, 1);
  assert.match(notes[0], /This answer was sent back.*urgent/s);
  assert.deepEqual(JSON.parse(await copied(window, "Copy JSON")), A_TICKET);
});

windowTest(
  "Try again leads to the record, and to the composer",
  { config: supportConfig },
  async ({ window, model }) => {
    model.will(...Array(3).fill(says("Not a record.\n\n".repeat(12))));
    await window.click("Extract a record");
    await window.see("Email extractor", ".welcome");
    await window.click("Send");
    await window.control("Try again");
    model.will(says(JSON.stringify(A_TICKET)));
    await window.click("Try again");
    await window.see("Order id", ".answer");
    await window.seeFocus("textarea");
    const isAtEnd = () => {
      const view = document.querySelector(".page-body");
      return view.scrollHeight - view.scrollTop - view.clientHeight < 24;
    };
    await until("the chat's end", () => window.run(isAtEnd));
  },
);
