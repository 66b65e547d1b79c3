import { act } from "@testing-library/react";
import { expect, test, vi } from "vitest";
import type { CallView } from "../../backend/types";
import { aCallDetail, aFlag, aPrecheck, aQuestion, aWaitingCall } from "../../testing/calls";
import { anOverview } from "../../testing/config";
import { answer, sent } from "../../testing/fakeTransport";
import { button, click, clickText, fill, see, show, texts } from "../../testing/page";
import { QuestionCard } from "./QuestionCard";

function showCard(changes: Partial<CallView>) {
  show(<QuestionCard call={aWaitingCall(changes)} />, {
    overview: anOverview(),
    callDetail: aCallDetail(),
    decide: undefined,
  });
}

const decisions = () => sent("decide").map((it) => it.decision);

test("the card shows what a value really is, and takes no focus", async () => {
  const extra = '{"a": "false", "b": false, "c\\u200b": 9007199254740993}';
  showCard({ arguments: `{"order_id": "44\\u202e17", "amount": 1, "extra": ${extra}}` });
  await button("Approve");

  const values = texts(".argument-value");
  expect(Object.fromEntries(texts(".argument dt").map((name, row) => [name, values[row]]))).toEqual({
    order_id: '"44U+202E17"',
    amount: "1",
    extra: "{3 fields}",
    a: '"false"',
    b: "false",
    "cU+200B": "9007199254740993",
  });
  expect(document.activeElement).toBe(document.body);
});

test("an approval names the question that was shown", async () => {
  showCard({ question: aQuestion({ asked: 42 }) });
  await see("POST https://shop.example/orders/4471/refund", ".facts");
  await click("Approve");
  expect(sent("decide")).toEqual([{ call: "call-1", asked: 42, decision: { type: "approve" } }]);
});

test("a decision that is refused says why, and the card stays", async () => {
  showCard({});
  answer({ decide: () => Promise.reject({ code: "conflict", message: "It was decided elsewhere." }) });
  await click("Approve");
  expect(await see("Your decision was not recorded", ".question [role=alert]")).toContain("It was decided elsewhere.");
});

test("allowing a tool is a second step, which says that flagged calls still ask", async () => {
  showCard({});
  await click("Allow for this chat…");
  await see("Flagged calls still ask", ".question[data-tone=warn]");
  expect(decisions()).toEqual([]);
  await click("Approve and allow");
  expect(decisions()).toEqual([{ type: "allow" }]);
});

test.each([
  ["  ", null],
  [" It was signed for. ", "It was signed for."],
])("a rejection with “%s” sends %s", async (typed, reason) => {
  showCard({});
  await click("Reject…");
  await fill("Reason, which the model is told", typed);
  await click("Reject");
  expect(decisions()).toEqual([{ type: "reject", reason }]);
});

test.each([
  { level: "warning", tone: "bad", badges: ["Value found nowhere"], marked: ["order_id"] },
  { level: "note", tone: "warn", badges: [], marked: [] },
] as const)(
  "a $level is beside its argument, and gives the card the tone $tone",
  async ({ level, tone, badges, marked }) => {
    showCard({
      flags: [aFlag({ level })],
      origins: [{ pointer: "/order_id", grounding: "nowhere", level, part: null, sources: [] }],
    });
    expect(await see(aFlag().says, `.question[data-tone=${tone}] .argument`)).toContain('"4471"');
    expect(texts("header .badge")).toEqual(badges);
    expect(texts(".argument[data-failing=true] dt")).toEqual(marked);
  },
);

test("a diff is not approved while some of it is folded", async () => {
  vi.useFakeTimers({ shouldAdvanceTime: true });
  showCard({ precheck: aPrecheck({ is_diff: true, result: `@@ -1 +1,2100 @@\n${"+a\n".repeat(2100)}` }) });
  await see("Show them all before you approve.", ".diff-foot");
  // Every new card ignores clicks for a moment, which must not be the reason here.
  await act(() => vi.advanceTimersByTimeAsync(60_000));
  await see("Approve", ".question-actions [aria-disabled=true]");
  await clickText("Approve");
  expect(decisions()).toEqual([]);

  await click("Show more", ".diff-foot");
  await click("Approve", ".question-actions");
  expect(decisions()).toEqual([{ type: "approve" }]);
});

test("an unknown outcome cannot be sent again after a newer message", async () => {
  showCard({ outcome: "outcome_unknown", warrant: { type: "approval" }, question: aQuestion({ can_approve: false }) });
  await see("Did process_refund happen?", "h2");
  await see("No longer possible: a newer message was sent.");
  await click("It did happen");
  expect(texts(".choices button:disabled")).toEqual(["Send it again"]);
  expect(decisions()).toEqual([{ type: "confirm" }]);
});
