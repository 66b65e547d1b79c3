import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { supportConfig } from "./configs.mjs";
import { call } from "./model.mjs";

const agent = (name, lines) => `\n[agents.${name}]\nprovider = "local"\nmodel = "small"\n${lines}\n`;

/**
 * In this config a lead delegates to a manager, which delegates to support. The lead can also hand the chat to billing.
 */
export const withTeam = (setup) =>
  supportConfig(setup).replace(
    "[agents.support]",
    [
      "[prices.local.small]\ninput = 1\noutput = 4\n",
      agent("lead", 'tools = ["update_plan"]\ndelegates = ["manager"]\nhandoffs = ["billing"]'),
      agent("manager", 'description = "Decides on complaints."\ndelegates = ["support"]'),
      agent("billing", 'description = "Explains invoices."'),
      "[agents.support]",
    ].join(""),
  );

export async function sayToLead(window, message) {
  await window.choose("Agent", "Lead");
  await window.see("Lead", ".welcome h2");
  await window.say(message);
}

export const asksAgent = (name, task, index) => call(`ask_${name}`, { task }, index);

/** Makes a call to update_plan. `steps` maps each step's text to its status. */
export const plans = (steps) =>
  call("update_plan", { steps: Object.entries(steps).map(([text, status]) => ({ text, status })) });

export const A_TICKET = {
  name: null,
  email: "customer@example.com",
  order_id: "4471",
  category: "delivery",
  urgent: true,
  summary: "The order has not come, and is needed by Friday.",
  request: "Send another, or refund it.",
};

export const PRICES =
  "export function total(items) {\n  let sum = 0;\n  for (const it of items) sum += it.price;\n  return sum;\n}\n";

/** Makes a project, and enters it in the coding team's dialog. Returns the path of the project's one file. */
export async function describeProject({ window, root }) {
  const folder = join(root, "shop");
  mkdirSync(folder);
  writeFileSync(join(folder, "prices.js"), PRICES);
  await window.click("Coding team");
  await window.paste("Folder", folder);
  await window.paste("Check command", "grep -c quantity prices.js");
  return join(folder, "prices.js");
}
