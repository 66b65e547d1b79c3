import { expect, test } from "vitest";
import {
  AT,
  aBriefing,
  aCallDetail,
  aFlag,
  anEditPreview,
  aPrecheck,
  aRecord,
  aWaitingCall,
  money,
} from "../../testing/calls";
import { anOverview } from "../../testing/config";
import { type Answers, answer, sent } from "../../testing/fakeTransport";
import { button, choose, click, field, fill, see, show, user } from "../../testing/page";
import { QuestionCard } from "./QuestionCard";

async function openEditor(call = aWaitingCall(), answers: Answers = {}) {
  const usual = { overview: anOverview(), callDetail: aCallDetail(), checkEdit: null, previewEdit: anEditPreview() };
  show(<QuestionCard call={call} />, { ...usual, editChoices: [], decide: undefined, ...answers });
  await click("Edit…");
}

const PARCEL_SCHEMA = {
  type: "object",
  required: ["account", "size", "to", "items"],
  properties: {
    account: { type: "integer" },
    size: { $ref: "#/$defs/size" },
    insured: { type: "boolean" },
    value: { type: "number", minimum: 0 },
    note: { type: ["string", "null"], description: "For the driver." },
    to: { type: "object", required: ["city"], properties: { city: { type: "string" }, zip: { type: "string" } } },
    items: { type: "array", items: { type: "string" } },
  },
  $defs: { size: { enum: ["small", "large"] } },
};

const PARCEL =
  '{"account": 9007199254740993, "size": "small", "insured": false, "note": "Ring twice", ' +
  '"to": {"city": "Leeds", "zip": "LS1"}, "items": ["teapot"]}';

test("each kind of value has its control, and the rest stays exact", async () => {
  await openEditor(aWaitingCall({ arguments: PARCEL }), { callDetail: aCallDetail({ schema: PARCEL_SCHEMA }) });
  await see("For the driver.", ".editor");
  await choose("size", '"large"');
  await choose("insured", "true");
  await user.click(await field("No value for note"));
  await click("Remove to.zip");
  await click("Add value");
  await fill("value", "49,99");
  await click("Add an item to items");
  await fill("items.#2", "lid");

  await click("Edit as JSON");
  const json = (await field("JSON")).value;
  await fill("JSON", "{");
  await see("This is not valid JSON", ".editor");
  await fill("JSON", json.replace("Leeds", "York"));
  await click("Edit as a form");
  expect((await field("to.city")).value).toBe("York");
  await click("Approve the edit");

  const edited =
    '{"account": 9007199254740993, "size": "large", "insured": true, "note": null, "to": {"city": "York"}, ' +
    '"items": ["teapot", "lid"], "value": 49.99}';
  expect(sent("decide").map((it) => it.decision)).toEqual([{ type: "edit", arguments: edited }]);
});

test("an edit shows that it makes a duplicate before it is approved", async () => {
  const flag = aFlag({ kind: "duplicate", at: null });
  const previewEdit = anEditPreview({
    flags: [flag],
    duplicate: {
      call: "call-0",
      session: "chat-0",
      title: "Order 7000",
      at: AT,
      outcome: "executed",
      same_reply: false,
      level: "warning",
    },
  });
  await openEditor(aWaitingCall(), { previewEdit });
  await fill("order_id", "7000");
  expect(await see(flag.says, ".editor .finding")).toContain("in “Order 7000”");
  expect(sent("previewEdit").at(-1)).toEqual({ call: "call-1", text: '{"order_id": "7000", "amount": 49.99}' });
  expect(sent("decide")).toEqual([]);
});

test("an edit shows its own precheck, and cannot be approved if that fails", async () => {
  await openEditor(aWaitingCall(), { previewEdit: anEditPreview({ precheck: aPrecheck() }) });
  await fill("order_id", "5388");
  await see("Precheck of your edit", ".editor .precheck");
  await button("Approve the edit");

  answer({ previewEdit: anEditPreview({ refusal: { check: "precheck", message: "No such order.", faults: [] } }) });
  await fill("order_id", "1");
  expect(await see("This edit would not run", ".callout")).toContain("No such order.");
  await see("Approve the edit", "[aria-disabled=true]");
});

test("another order is picked from the records, and the preview says what would then happen", async () => {
  const worth = (value: string) => ({ amount: money(value), amount_at: "/amount" });
  const call = aWaitingCall({
    arguments: '{"order_id": "or_1QjD2fLk2VbN7aZc", "amount": 4999}',
    briefing: aBriefing(worth("49.99")),
    flags: [aFlag({ kind: "check" })],
  });
  const options = [
    { json: '"or_1QgA7cLk2VbN7aZc"', line: "#10414 · delivered" },
    { json: '"or_1QjD2fLk2VbN7aZc"', line: "#10417 · delivered" },
  ];
  const title = "Refund $12.00 for order #10414";
  const briefing = aBriefing({ ...worth("12.00"), title, records: [aRecord({ line: "#10414 · delivered" })] });
  await openEditor(call, { editChoices: [{ at: "/order_id", options }], previewEdit: anEditPreview({ briefing }) });
  await see("= $49.99", ".form-notes");
  expect((await field("Pick order_id")).value).toBe('"or_1QjD2fLk2VbN7aZc"');

  await choose("Pick order_id", "#10414 · delivered");
  await fill("amount", "1200");
  expect(await see(title, ".edit-result")).toContain("Order#10414 · delivered");
  await see("= $12.00", ".form-notes");
  await click("Approve the edit");
  expect(sent("decide").map((it) => it.decision)).toEqual([
    { type: "edit", arguments: '{"order_id": "or_1QgA7cLk2VbN7aZc", "amount": 1200}' },
  ]);
});

test("values can still be typed if the records cannot be read", async () => {
  await openEditor(aWaitingCall(), { editChoices: () => Promise.reject({ code: "storage", message: "No." }) });
  await fill("order_id", "5388");
  await click("Approve the edit");
  expect(sent("decide")).toHaveLength(1);
});
