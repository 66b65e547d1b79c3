// Follows docs/getting-started.md in the real window, checks what it says, and takes its pictures:
//
//   tests/run tests/walk-pictures.mjs
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { filesHolding } from "./support/leaks.mjs";
import { asks, call, says } from "./support/model.mjs";
import { inProject } from "./support/paths.mjs";
import { sendJson } from "./support/servers.mjs";
import { addServer } from "./support/steps.mjs";
import { addTools } from "./support/toolFixtures.mjs";
import { KEYS } from "./support/window.mjs";
import { windowTest } from "./support/windowTest.mjs";

// The port is fixed because the page and its pictures show it.
const PORT = 8321;
const TOKEN = "tok_9c1e5b2d40867f3a";
const [FIRST, SECOND] = ["ch_8Kq2Vx7TnB4w", "ch_5Rm9Zc3LpD6y"];

const PAGE = readFileSync(inProject("docs/getting-started.md"), "utf8");
const [LOOKUP_CURL, REFUND_CURL] = [...PAGE.matchAll(/```sh\n(curl [^`]+)\n```/g)].map((match) => match[1]);

/** The billing API that the page describes. It records each refund that it makes. */
async function startBillingApi() {
  const charges = [
    { id: FIRST, item: "Cast-iron pan", amount_cents: 4999, status: "paid" },
    { id: SECOND, item: "Teapot", amount_cents: 3200, status: "paid" },
  ];
  const refunds = [];
  const server = createServer(async (request, response) => {
    if (request.headers.authorization !== `Bearer ${TOKEN}`) return sendJson(response, 401, { error: "Wrong token." });
    if (request.method === "POST" && request.url === "/v1/refunds") {
      refunds.push(await json(request));
      return sendJson(response, 200, { id: "re_2Wd7Hs4JfX9k", status: "succeeded" });
    }
    const charge = charges.find(({ id }) => request.url === `/v1/charges/${id}`);
    sendJson(response, charge ? 200 : 404, charge ?? { error: "No such charge." });
  });
  await once(server.listen(PORT, "127.0.0.1"), "listening");
  return { refunds, end: () => server.close().closeAllConnections() };
}

/** Runs in the page: takes the focus ring away, and waits until nothing moves. */
async function settle() {
  document.activeElement.blur();
  await document.fonts.ready;
  await new Promise(requestAnimationFrame);
  const animations = document.getAnimations().filter((it) => it.effect.getTiming().iterations !== Infinity);
  await Promise.allSettled(animations.map((it) => it.finished));
}

/** Runs in the page. WebKit's own screenshot of an element is cut short for some elements, so we crop the window's. */
async function crop(screenshot, css, margin) {
  const image = Object.assign(new Image(), { src: `data:image/png;base64,${screenshot}` });
  await image.decode();
  const { x, y, width, height } = document.querySelector(css).getBoundingClientRect();
  const size = { width: width + 2 * margin, height: height + 2 * margin };
  const canvas = Object.assign(document.createElement("canvas"), size);
  canvas.getContext("2d").drawImage(image, Math.round(margin - x), Math.round(margin - y));
  return canvas.toDataURL().split(",")[1];
}

/** Saves a picture of the element that matches `css`, which must be in view. */
async function takePicture(window, name, css, margin = 0) {
  await window.run(settle);
  const picture = await window.run(crop, await window.driver.get("/screenshot"), css, margin);
  writeFileSync(inProject(`docs/images/walk-${name}.png`), picture, "base64");
}

async function connectModel({ window, model }) {
  await addServer(window, `${model.url}/v1`);
  await window.see("Connected.");
}

async function addLookup({ window }) {
  await window.click("Tools");
  await window.resize(1100, 600);
  await window.control("Paste a curl command");
  await takePicture(window, "tools", ".add-tools", 16);
  await window.click("Paste a curl command");
  await window.paste("curl command", LOOKUP_CURL);
  await window.click("Continue");
  await window.see("became the parameter charge_id");
  await window.paste("Name", "get_charge");
  await window.paste("Description", "Look up a charge: its item, its amount in cents and its status.");
  await window.click("Save tool");

  await window.click("Try it");
  await window.fill("charge_id", FIRST);
  await window.click("Call the tool");
  await window.see("Cast-iron pan", ".turn");
}

async function addRefund({ window }) {
  await addTools(window, "Paste a curl command");
  await window.paste("curl command", REFUND_CURL);
  await window.click("Continue");
  await window.paste("Name", "refund_charge");
  await window.paste("Description", "Refund a charge, in full or in part.");
  await window.paste("Description of field 2", "In cents, not in dollars.");
  await window.choose("Type of field 2", "Whole number");
  await window.resize(1100, 1240);
  await takePicture(window, "editor", "main");
  await window.click("Save tool");
}

async function makeAgent({ window, model }) {
  await window.click("New agent with it");
  await window.fill("Name", "billing");
  await window.paste("Instructions", "You handle billing questions. Look a charge up before you refund it.");
  await window.click("get_charge");
  await window.see("2 tools, about");
  model.will(asks(call("lookup_order", { order_id: "4471" })));
  await window.click("Check tool calling");
  await window.see("This model can call tools");
  await window.click("Save agent");
  await window.control("Play the model");
}

async function approveRefund({ window, model }, api) {
  const refund = { charge_id: FIRST, amount_cents: 4999 };
  model.will(
    asks(call("get_charge", { charge_id: FIRST })),
    asks(call("refund_charge", refund)),
    says("I have refunded $49.99 for the cast-iron pan."),
  );
  await window.resize(1100, 700);
  await window.say(`The pan arrived broken. Please refund charge ${FIRST}.`);
  await window.control("Approve");
  await takePicture(window, "card", "main");
  assert.deepEqual(api.refunds, []);
  await window.click("Approve");
  await window.see("I have refunded $49.99");
  assert.deepEqual(api.refunds, [refund]);

  await window.click("Inspect this call");
  await window.click("Result", ".inspector");
  await window.see("re_2Wd7Hs4JfX9k", ".inspector");
  await window.press(KEYS.escape);
  await window.seeNo(".inspector");
}

async function rejectFlaggedRefund({ window, model }, api) {
  model.will(asks(call("refund_charge", { charge_id: SECOND, amount_cents: 1250 })), says("I have not refunded it."));
  // Both turns must fit in the window, so that the card is in view.
  await window.resize(1100, 1100);
  await window.say(`Also refund $12.50 of ${SECOND}.`);
  await window.see("Found nowhere", ".question");
  await window.control("Approve anyway");
  await takePicture(window, "warning", ".question", 6);
  await window.click("Reject…");
  await window.fill("Reason, which the model is told", "Ask for a photo first.");
  await window.click("Reject");
  await window.see("I have not refunded it.");
  assert.match(model.lastMessage().content, /Ask for a photo first/);
  assert.equal(api.refunds.length, 1);
}

async function readAuditLog({ window }) {
  await window.click("Audit log");
  for (const entry of ["Approved", "Started", "Executed", "Rejected"]) await window.see(entry, "main li");
}

windowTest("from an HTTP API to a first approval", { keychain: true, screenshots: true }, async (setup) => {
  const api = setup.own(await startBillingApi());
  const steps = [connectModel, addLookup, addRefund, makeAgent, approveRefund, rejectFlaggedRefund, readAuditLog];
  for (const step of steps) await step(setup, api);
  assert.deepEqual(filesHolding(TOKEN, setup.root), []);
});
