import { withLimits } from "./configs.mjs";
import { asksForRefund, says } from "./model.mjs";

export const withContextWindow = withLimits("context_window = 4000");

/** Makes a chat of two turns. The first has an approved refund. */
export async function refundAndThank({ window, model }) {
  model.will(asksForRefund(), says("The refund is on its way."), says("You are welcome."));
  await window.say("Order 4471 never came. Refund the $49.99.");
  await window.click("Approve");
  await window.see("The refund is on its way.", "[data-status=done]");
  await window.say("Thank you.");
  await window.see("You are welcome.", "[data-status=done]");
}
