import { expect, test } from "vitest";
import type { CallDetail, Refusal } from "../../backend/types";
import { aBriefing, aCall, aCallDetail, aCheck, BY_HAND } from "../../testing/calls";
import { click, clickText, see, show, texts } from "../../testing/page";
import { CallInspector } from "./CallInspector";

const showCall = (detail: Partial<CallDetail>) =>
  show(<CallInspector id="call-1" />, { callDetail: aCallDetail(detail) });

test("arguments that do not parse are shown raw", async () => {
  const refusal: Refusal = { check: "whole_json", message: "It is cut short.", faults: [] };
  showCall({ call: aCall({ arguments: '{"order_id": "44', outcome: "validation_failed", refusal }) });
  await see("Validation failed", ".inspector-bar");
  await see(refusal.message, ".callout");
  expect(texts("pre")).toEqual(['{"order_id": "44']);
});

test("a result of megabytes is shown a part at a time", async () => {
  showCall({
    call: aCall({ detail: "The start." }),
    whole_result: JSON.stringify({ log: "0123456789".repeat(700_000) }),
  });
  await clickText("Result");
  await see("The start.", "pre");
  await clickText("Whole");
  await click("Next part");
  await see("2 of 351", "figcaption");
  expect(await see("0123", "pre")).toHaveLength(20_000);
});

test("of a result's pictures, an SVG is not drawn", async () => {
  showCall({
    images: [
      { mime: "image/svg+xml", base64: "AAAA" },
      { mime: "image/png", base64: "BBBB" },
    ],
  });
  await clickText("Result");
  expect([...document.querySelectorAll("img")].map((it) => it.src)).toEqual(["data:image/png;base64,BBBB"]);
});

test.each([
  ["a model's call has", aCall(), ["Arguments", "Schema", "Result", "Wire"], "As the model wrote them"],
  ["a submitted call has no", aCall({ caller: BY_HAND }), ["Arguments", "Schema", "Result"], "As they were entered"],
])("%s request to show", async (_, call, tabs, caption) => {
  showCall({ call });
  await see(caption, "figcaption");
  expect(texts("[role=tab]")).toEqual(tabs);
});

test("a call shows its sentence, checks, facts and review after it has been decided", async () => {
  const briefing = aBriefing({
    title: "Refund $49.99 to Acme Ltd",
    checks: [aCheck({ holds: false, why: "Visa 4242 paid." })],
    facts: [{ name: "order", tool: "get_order", json: null, line: "The shop gave no answer." }],
  });
  const review = { agent: "second_reader", answer: { type: "objects", reason: "It is too late." } } as const;
  showCall({ call: aCall({ briefing, review }) });
  await see("Refund $49.99 to Acme Ltd", ".inspector-sentence");
  expect(texts(".gate-finding > :last-child")).toEqual([
    `${aCheck().says} Visa 4242 paid.`,
    "OrderThe shop gave no answer.",
    "The reviewing agent, Second reader, objects: It is too late.",
  ]);
  expect(document.querySelector(".check-list [role=img]")?.getAttribute("aria-label")).toBe("Does not hold");
});
