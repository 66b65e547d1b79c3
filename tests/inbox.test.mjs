import assert from "node:assert/strict";
import { watchNotifications } from "./support/bus.mjs";
import { supportConfig } from "./support/configs.mjs";
import { asksForRefund, says } from "./support/model.mjs";
import { requestRefund } from "./support/steps.mjs";
import { until } from "./support/until.mjs";
import { KEYS } from "./support/window.mjs";
import { windowTest } from "./support/windowTest.mjs";

const config = supportConfig;

/** Waits until this order's card is open, has the focus itself, and can be decided. */
async function onCard(window, order, approve = "Approve") {
  await window.seeFocus(".question", `for order ${order}.`);
  await window.control(approve);
}

async function fillInbox(setup, orders) {
  for (const order of orders) await requestRefund(setup, order);
  setup.model.will(...orders.map(() => says("Done.")));
  await setup.window.control(`Approvals ${orders.length} waiting`);
  await setup.window.press(KEYS.control, "i");
  await onCard(setup.window, orders[0]);
}

windowTest("30 requests in 30 sessions are decided by keyboard alone", { config }, async (setup) => {
  const { window, model, shop } = setup;
  const orders = Array.from({ length: 30 }, (_, index) => String(7000 + index));
  await fillInbox(setup, orders);
  await window.press("j");
  await onCard(window, "7001");
  await window.press("k");

  const expected = [];
  for (const [index, order] of orders.entries()) {
    await onCard(window, order);
    if (index % 10 === 3) {
      await window.press("r");
      await window.seeFocus(".reject-form input");
      await window.type(`Order ${order} was signed for.${KEYS.enter}`);
    } else if (index % 10 === 6) {
      await window.press("e");
      await window.seeFocus(".editor input");
      await window.type(`${KEYS.tab}12,50`);
      await window.control("Approve the edit");
      await window.press(KEYS.control, KEYS.enter);
      expected.push({ order, amount: 12.5 });
    } else {
      await window.press(KEYS.control, KEYS.enter);
      expected.push({ order, amount: 20 });
    }
  }

  await window.see("Nothing waits for you");
  await window.see("Executed", ".last-decided");
  await until("each model to be told", () => model.requests.length === 60);
  assert.deepEqual(
    shop.refunds.toSorted((a, b) => a.order - b.order),
    expected,
  );
  assert.equal(model.requests.filter(({ body }) => /was signed for/.test(body.messages.at(-1).content)).length, 3);
});

const stillWaiting = async (cli) => (await cli("pending")).map((it) => it.arguments.order_id);

windowTest("a doubled or held key does not sign the next card", { config }, async (setup) => {
  const { window, cli } = setup;
  await fillInbox(setup, ["7000", "7001"]);

  // One press comes just as the next card gets the focus. A later one is the repeat of a key that is still held.
  await window.run(() => {
    globalThis.pressApprove = (repeat) =>
      document.activeElement.dispatchEvent(
        new KeyboardEvent("keydown", { key: "Enter", ctrlKey: true, bubbles: true, repeat }),
      );
    const { focus } = HTMLElement.prototype;
    HTMLElement.prototype.focus = function (options) {
      HTMLElement.prototype.focus = focus;
      this.focus(options);
      pressApprove(false);
    };
  });
  await window.press(KEYS.control, KEYS.enter);
  await onCard(window, "7001");
  await window.run(() => pressApprove(true));
  await onCard(window, "7001");
  assert.deepEqual(await stillWaiting(cli), ["7001"]);

  await window.run(() => pressApprove(false));
  await window.see("Nothing waits for you");
});

windowTest("the usual keys do not approve a flagged card", { config }, async (setup) => {
  const { window, cli } = setup;
  await requestRefund(setup, "7000", 200);
  await window.click("Approvals 1 waiting");
  await onCard(window, "7000", "Approve anyway");
  await window.press(KEYS.control, KEYS.enter);
  await onCard(window, "7000", "Approve anyway");
  assert.deepEqual(await stillWaiting(cli), ["7000"]);
  await window.press(KEYS.control, KEYS.shift, KEYS.enter);
  await window.see("Nothing waits for you");
});

windowTest("keys meant for a card that was decided elsewhere reach no other", { config }, async (setup) => {
  const { window, cli } = setup;
  await fillInbox(setup, ["7000", "7001"]);
  await window.press("r");
  await cli("approve", (await cli("pending"))[0].id);
  await window.seeFocus(".queue", "7001");
  await window.type(`wrong order${KEYS.enter}`);
  await window.press("j");
  await onCard(window, "7001");
  assert.deepEqual(await stillWaiting(cli), ["7001"]);
});

windowTest(
  "the desktop is told of a call that waits behind other windows",
  { config, keychain: true },
  async (setup) => {
    const notifications = setup.own(await watchNotifications(setup.env));
    await setup.window.control("Message");
    await requestRefund(setup, "7000");
    await until("a notification", () => notifications.output.includes("process_refund waits for you"));
    assert.doesNotMatch(notifications.output, /"7000"|order/);
  },
);

windowTest("the approve key does not sign a tall card before its end has been in view", { config }, async (setup) => {
  const { window, model, shop, cli } = setup;
  const extra = Array.from({ length: 150 }, () => "and so on");
  model.will(asksForRefund({ order_id: "7000", amount: 20, extra }), says("Done."));
  await cli("run", "Please refund $20 for order 7000.");
  await window.click("Approvals 1 waiting");
  await onCard(window, "7000");
  const scrolled = () => window.run(() => document.querySelector(".page-body").scrollTop);
  const before = await scrolled();
  await window.press(KEYS.control, KEYS.enter);
  await until("the card to move on", async () => (await scrolled()) > before);
  assert.equal((await cli("pending")).length, 1);

  await window.run(() => document.querySelector(".question > footer").scrollIntoView());
  await window.control("Approve");
  await window.press(KEYS.control, KEYS.enter);
  await until("the refund", () => shop.refunds.length === 1);
});

windowTest("an edit that keeps a flagged value needs the flagged keys", { config }, async (setup) => {
  const { window, model, shop, cli } = setup;
  model.will(says("Shall I refund $20?"), asksForRefund({ order_id: "9999", amount: 20 }), says("Done."));
  const { session } = await cli("run", "I paid $20, and nothing came.");
  await cli("run", "--session", session, "yes");
  await window.click("Approvals 1 waiting");
  await window.see("The agent had said: Shall I refund $20?", ".request");
  await window.click("Edit…");
  await window.fill("amount", "5");
  await window.control("Approve the edit");
  await window.press(KEYS.control, KEYS.enter);
  await window.see("This call is flagged");
  assert.deepEqual(shop.refunds, []);
  await window.press(KEYS.control, KEYS.shift, KEYS.enter);
  await until("the refund", () => shop.refunds.length === 1);
});

windowTest("an unknown outcome shows its address and key, and is confirmed by keyboard", { config }, async (setup) => {
  const { window, shop, cli } = setup;
  let key;
  shop.answer = (response) => {
    key = response.req.headers["idempotency-key"];
    response.writeHead(502).end();
  };
  await fillInbox(setup, ["7000"]);
  await window.click("Approve");
  const card = await window.see("happen?", ".question");
  assert.ok(card.includes(key) && card.includes("/orders/7000/refund"), card);
  await window.control("It did happen");
  await window.press(KEYS.control, KEYS.shift, "y");
  await window.see("Nothing waits for you");
  assert.equal((await cli("stats")).outcomes.executed, 1);
});

windowTest("two calls from the playground wait at once, and each is decided by itself", { config }, async (setup) => {
  const { window, model, shop } = setup;
  await window.click("Tools");
  await window.click("Try process_refund");
  for (const order of ["7001", "7002"]) {
    await window.fill("order_id", order);
    await window.fill("amount", "20");
    await window.click("Call the tool");
    await window.see(order, ".last-call .question");
  }
  await window.see("1 other call from the playground still waits");
  await window.click("Open Approvals");
  await window.see("2 waiting", ".title-bar");

  await window.seeFocus(".question", "7001");
  await window.press("j");
  await window.seeFocus(".question", "7002");
  await window.click("Approve");
  await window.see("Executed", ".last-decided");
  await window.see("1 waiting", ".title-bar");
  assert.deepEqual(shop.refunds, [{ order: "7002", amount: 20 }]);

  await window.see("7001", ".question");
  await window.click("Reject…");
  await window.click("Reject");
  await window.see("Nothing waits for you");
  await window.see("Rejected", ".last-decided");
  assert.deepEqual(shop.refunds, [{ order: "7002", amount: 20 }]);
  assert.deepEqual(model.requests, []);
});
