import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { asksForRefund, fails, says } from "./support/model.mjs";
import { asksInWords, COMPLAINT, pricedConfig as config, fromChatMenu, repairedRefund } from "./support/repairs.mjs";
import { latch } from "./support/servers.mjs";
import { KEYS } from "./support/window.mjs";
import { windowTest } from "./support/windowTest.mjs";

const configOf = (home) => readFileSync(join(home, "config.toml"), "utf8");

windowTest("a chart leads to a failed call, whose chat is saved as a case and replayed", { config }, async (setup) => {
  const { window, model, shop, home } = setup;
  await repairedRefund(setup);
  await window.click("Insights");
  assert.match(await window.see("Repaired", ".headline button"), /100%\s+1 of 1 call/);
  await window.see("amount", "[aria-label^=Parameters] tbody th");
  await window.click("Validation failed · process_refund: 1");
  await window.see("forty-nine dollars", ".figure-rows");
  await window.click("Open in its chat");
  await window.see(COMPLAINT, ".turns");
  await window.see("forty-nine dollars", ".inspector [data-failing=true]");

  await fromChatMenu(window, "Save as a test case…");
  await window.fill("Name", "amount in words");
  await window.fill("Must call: arguments 1", '{"amount": 49.99}');
  await window.click("Save");
  await window.see("Saved the test case");
  const saved = readFileSync(join(home, "cases/amount in words.toml"), "utf8");
  assert.match(saved, /\[\[must\]\]\ntool = "process_refund"\narguments = '\{"amount": 49.99\}'/);
  assert.match(saved, /max_invalid_calls = 0/);

  await fromChatMenu(window, "Replay…");
  await window.fill("Instructions", "Amounts are numbers.");
  model.will(asksForRefund(), says("Refunded at once."));
  await window.click("Replay");
  await window.see("1 call differs");
  assert.match(await window.see("forty-nine", "[data-same=false]"), /Not called in the replay/);
  await window.see("Refunded at once.", ".replayed-turn");
  assert.match(model.requests.at(-1).body.messages[0].content, /Amounts are numbers/);

  model.will(asksInWords(), asksForRefund({ order_id: "4471", amount: 499.9 }));
  await window.click("Replay");
  await window.see("The replay stopped early");
  await window.see("499.9", ".argument:has(.differs)");
  assert.equal(shop.refunds.length, 1);

  await window.click("Apply to the agent");
  await window.see("Applied to Support");
  assert.match(configOf(home), /instructions = "Amounts are numbers."/);
});

windowTest("the trace shows each step, filters them, and compares requests", { config }, async (setup) => {
  const { window, model } = setup;
  model.will(fails(429, "Slow down.", { "retry-after": "0" }));
  await repairedRefund(setup);
  await window.click(COMPLAINT);
  await window.click("Trace");
  await window.see("$0.0010", ".span");
  const kinds = () => window.run(() => [...document.querySelectorAll(".span")].map((it) => it.dataset.kind).join(" "));
  assert.equal(await kinds(), "request retry request call check request call check wait run request");

  await window.click("See this request");
  await window.control("Copy as curl");
  await window.click("Changes");
  await window.see("refunded", ".diff-line[data-kind=added]");

  await window.choose("Outcome", "Validation failed");
  await window.seeNo(".span[data-kind=request]");
  assert.equal(await kinds(), "call check");
  await window.click("Inspect this call");
  await window.see("forty-nine dollars", ".inspector [data-failing=true]");
  await window.choose("Outcome", "Rejected");
  await window.see("No call matches");
});

windowTest("the trace of a long chat pages its earlier turns in", { config }, async ({ window, model, cli }) => {
  model.will(...Array(21).fill(says("Noted.")));
  const { session } = await cli("run", "Note 1");
  for (let turn = 2; turn <= 21; turn++) await cli("run", "--session", session, `Note ${turn}`);
  await window.click("Options for Note 1");
  await window.click("Trace");
  await window.click("Show earlier turns");
  await window.see("Note 1", '[aria-label="Turn 1"]');
  assert.deepEqual(
    await window.texts(".waterfall h2"),
    Array.from({ length: 21 }, (_, index) => `Note ${21 - index}`),
  );
});

windowTest("a request is asked again on two variants, and the better one is applied", { config }, async (setup) => {
  const { window, model, shop, home } = setup;
  const B = '[aria-label="Variant B"]';
  await repairedRefund(setup);
  await window.click(COMPLAINT);
  await window.click("Trace");
  await window.click("Ask again from here", ".span");
  await window.seeFocus("h1", "Ask again");
  await window.fill("Tool description", "The amount is a number.", B);
  await window.see("Changed: process_refund", B);

  const byDescription = (response) => {
    const { description } = model.requests.at(-1).body.tools[0].function;
    return (description === "The amount is a number." ? asksForRefund() : asksInWords())(response);
  };
  model.will(...Array(6).fill(byDescription));
  await window.click("Ask again");
  await window.see("Validation failed: 3", '[aria-label="A chose"]');
  assert.doesNotMatch(await window.see("3 of 3", '[aria-label="B chose"]'), /Validation failed/);
  assert.equal(shop.refunds.length, 1);

  await window.click("Back");
  await window.click("Ask again from here", ".span");
  await window.see("Validation failed: 3", '[aria-label="A chose"]');
  await window.see("Changed: process_refund", B);

  const [held, before] = [latch(), model.requests.length];
  model.will(says(held, "Which order?"), says(held, "Which order?"));
  await window.click("Ask again");
  await window.see("0 of 6 samples");
  await window.press(KEYS.enter);
  await window.control("Ask again");
  held.release();
  for (const side of "AB") await window.see("Which order?", `[aria-label="${side} chose"]`);
  assert.equal(model.requests.length, before + 2);

  await window.click("Apply to the agent", B);
  await window.see("Applied to Support", B);
  assert.match(configOf(home), /process_refund = "The amount is a number."/);
});

async function refusingReceiver() {
  const server = createServer((request, response) => request.resume().on("end", () => response.writeHead(400).end()));
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${server.address().port}`, end: () => server.close().closeAllConnections() };
}

windowTest("telemetry is off until it is given a receiver, whose refusal is shown", { config }, async (setup) => {
  const { window, model, own } = setup;
  const receiver = own(await refusingReceiver());
  await window.click("Settings");
  await window.click("Telemetry");
  await window.see("Off", ".badge");
  await window.fill("Receiver's address", receiver.url);
  await window.click("Save");
  await window.see("On, without message text");

  model.will(says("Hello."));
  await window.click("New chat");
  await window.say("Hi.");
  await window.see("Hello.");
  await window.click("Settings");
  await window.see("The last export failed");
});
