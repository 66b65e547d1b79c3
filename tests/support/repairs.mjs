import { supportConfig } from "./configs.mjs";
import { asksForRefund, says } from "./model.mjs";

export const pricedConfig = (setup) => `${supportConfig(setup)}\n[prices.local.small]\ninput = 1.0\noutput = 4.0\n`;

export const COMPLAINT = "Order 4471 never came. Refund $49.99.";

export const asksInWords = () => asksForRefund({ order_id: "4471", amount: "forty-nine dollars" });

/** Makes a chat in which the model writes an amount in words and repairs its call, which is then approved. */
export async function repairedRefund({ model, cli }) {
  model.will(asksInWords(), asksForRefund(), says("The refund is on its way."));
  const { calls } = await cli("run", COMPLAINT);
  await cli("approve", calls.at(-1).id);
}

export async function fromChatMenu(window, item) {
  await window.click("Replay or test this chat");
  await window.click(item);
}

export async function addModel(window, model) {
  await window.click("Add a model");
  await window.click(model);
}
