import { expect, test } from "vitest";
import { aToolEntry, aToolRow } from "../../testing/config";
import { sent } from "../../testing/fakeTransport";
import { click, fill, see, show } from "../../testing/page";
import { ToolEditor } from "./ToolEditor";

test("saving a tool keeps all its rules", async () => {
  const entry = aToolEntry({
    command: ["refund"],
    approval: { when: "args.amount > 20" },
    deny: "args.amount > 900",
    title: "Refund {amount}",
    amount: { value: "args.amount", currency: "USD" },
    facts: { order: { tool: "get_order", args: { id: "args.order_id" } } },
    checks: [{ says: "It is paid.", holds: "facts.order.paid", otherwise: "deny" }],
    limits: [{ says: "Five a day.", sum: null, per: null, within: "1d", max: 5, otherwise: null }],
    reviewer: "support",
  });
  show(<ToolEditor name="process_refund" />, {
    entry: { type: "tool", entry },
    catalog: { tools: [aToolRow({ checks: 1, limits: 1 })], servers: [] },
    checkEntry: null,
    saveEntry: { added: [], notes: [], missing_secrets: [] },
  });
  await see("1 check, 1 limit", ".rules-button");
  await fill("Description", "Pays back.");
  await click("Save tool");
  await expect
    .poll(() => sent("saveEntry")[0]?.entry)
    .toEqual({ type: "tool", entry: { ...entry, description: "Pays back." } });
});
