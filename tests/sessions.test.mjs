import assert from "node:assert/strict";
import { asks, call, says } from "./support/model.mjs";
import { latch } from "./support/servers.mjs";
import { until } from "./support/until.mjs";
import { KEYS } from "./support/window.mjs";
import { supportConfig, windowTest } from "./support/windowTest.mjs";

const config = supportConfig;
const manySteps = (setup) =>
  `${supportConfig(setup).replace('["process_refund"]', '["update_plan"]')}max_steps = 100\n`;

windowTest("a chat is renamed and deleted", { config }, async ({ window, model, cli }) => {
  model.will(says("Hello."));
  await window.say("Hi");
  await window.see("Hello.");

  await window.click("Options for Hi");
  await window.click("Rename…");
  await window.fill("Name", "Greetings");
  await window.click("Rename");
  await window.see("Greetings", "h1");
  assert.deepEqual(
    (await cli("sessions")).map((it) => it.title),
    ["Greetings"],
  );

  await window.click("Options for Greetings");
  await window.click("Delete…");
  await window.see("It has left no audit entries, memories or forks.", "[role=dialog]");
  await window.click("Delete");
  await window.see("New chat", "h1");
  await window.seeNo(".session");
  await window.seeFocus("button, textarea");
  assert.deepEqual(await cli("sessions"), []);
});

windowTest("a chat keeps its draft and its stream while another is open", { config }, async ({ window, model }) => {
  const away = latch();
  model.will(says("One, ", away, "two", latch()));
  await window.say("Count.");
  await window.see("One,", ".markdown");
  await window.fill("Message", "Half a thought");

  await window.click("New chat");
  await window.see("New chat", "h1");
  assert.equal(await window.value("Message"), "");
  away.release();
  await window.click("Count.", "nav");
  await window.see("One, two", ".markdown");
  assert.equal(await window.value("Message"), "Half a thought");
});

windowTest("the open chat is reopened after a restart", { config }, async ({ window, model, quitAndReopen }) => {
  model.will(says("Hello."));
  await window.say("Hi");
  await window.see("Hello.");
  await quitAndReopen();
  assert.deepEqual([await window.see("Hello.", ".markdown"), await window.texts("h1")], ["Hello.", ["Hi"]]);
});

windowTest("a long chat loads by page, and follows only a reader who is at its end", { config }, async (setup) => {
  const { window, model, cli } = setup;
  const scroll = () =>
    window.run(() => {
      const { scrollTop, scrollHeight, clientHeight } = document.querySelector(".page-body");
      return { top: scrollTop, atEnd: scrollHeight - scrollTop - clientHeight < 2 };
    });
  let session;
  for (let number = 1; number <= 45; number++) {
    model.will(says(`Answer ${number}.`));
    ({ session } = await cli("run", ...(session ? ["--session", session] : []), `Question ${number}.`));
  }

  const scrolledUp = latch();
  model.will(says("Start.\n\n".repeat(20), scrolledUp, "More.\n\n".repeat(20)));
  await window.click("Question 1.", "nav");
  await window.see("Answer 45.");
  await window.say("Go on.");
  await window.see("Start.", ".markdown");
  await until("the end to be in view", async () => (await scroll()).atEnd);

  await window.run(() => document.querySelector(".page-body").scrollBy(0, -300));
  await window.control("Latest");
  const { top } = await scroll();
  scrolledUp.release();
  await window.see("More.", ".markdown");
  assert.equal((await scroll()).top, top);

  const loaded = (await window.texts(".turn")).length;
  await window.run(() => document.querySelector(".page-body").scrollTo(0, 0));
  await until("an earlier page", async () => (await window.texts(".turn")).length > loaded);
  assert.ok((await scroll()).top > 0, "the earlier page goes above what was being read");
});

windowTest(
  "a long turn shows its end, and its start on demand or for a search",
  { config: manySteps },
  async (setup) => {
    const { window, model, cli } = setup;
    const step = (_, at) =>
      asks(
        `Step ${at + 1}${at === 1 ? " is special" : ""}.`,
        call("update_plan", { steps: [{ text: `Do ${at}`, status: "done" }] }),
      );
    model.will(...Array.from({ length: 69 }, step), says("All done."));
    await cli("run", "Work for long.");
    await window.click("Work for long.");
    await window.see("All done.");
    await window.click("Show 50 of 60 earlier steps");
    await window.control("Show 10 earlier steps");
    assert.equal((await window.texts(".step .markdown"))[0], "Step 11.");

    await window.click("Search chats");
    await window.fill("Words to find", "special");
    await window.see("Found in 1 chat");
    await window.press(KEYS.enter);
    await window.seeFocus(".step", "Step 2 is special.");
    assert.equal((await window.texts(".step")).length, 70);
  },
);

windowTest("older chats come on demand", { config }, async ({ window, model, cli }) => {
  for (let number = 1; number <= 42; number++) {
    model.will(says("Hello."));
    await cli("run", `Chat ${number}.`);
  }
  await window.control("Chat 42.");
  assert.equal((await window.texts(".session")).length, 40);
  await window.click("Show older chats");
  await window.click("Chat 1.");
  await window.see("Chat 1.", "h1");
  assert.doesNotMatch(await window.see("Chat 1.", "nav"), /Show older chats/);
});
