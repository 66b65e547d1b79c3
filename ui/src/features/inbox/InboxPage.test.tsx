import { expect, test } from "vitest";
import type { CallView, Refusal } from "../../backend/types";
import { aCall, aFlag, anEditPreview, aPendingCall, aPrecheck, aQuestion, aWaitingCall } from "../../testing/calls";
import { aStep, aSubmittedTurn, aTurn, chatAnswers } from "../../testing/chats";
import { paged } from "../../testing/fakeTransport";
import { changeAnswers, click, see, seeFocus, seeNo, show, texts, user } from "../../testing/page";
import InboxPage from "./InboxPage";

const turnWith = (call: CallView) =>
  chatAnswers([aTurn({ status: call.question ? "waiting" : "done", steps: [aStep({ calls: [call] })] })]);

test("one call is a card, and each other is a row with its agents and flags", async () => {
  const second = aWaitingCall({
    id: "call-2",
    agents: ["lead", "manager", "support"],
    flags: [aFlag()],
    question: aQuestion({ asked: 12 }),
  });
  show(<InboxPage />, { ...turnWith(aWaitingCall()), pendingCalls: paged([aPendingCall(), aPendingCall(second)]) });
  expect(await see("Lead → Manager → Support", ".queue-row")).toContain("Value found nowhere");
  expect(await see("2 waiting", ".title-bar")).toContain("1 flagged");
  expect(texts(".question")).toHaveLength(1);

  await user.keyboard("j");
  await seeFocus(".question", "Lead → Manager → Support");
});

test("an approved call that its precheck then stops leaves a notice, until it is dismissed", async () => {
  const call = aWaitingCall({ precheck: aPrecheck() });
  const refusal: Refusal = { check: "precheck", message: "Too little is left.", faults: [] };
  show(<InboxPage />, {
    ...turnWith(call),
    pendingCalls: paged([aPendingCall(call)]),
    previewEdit: anEditPreview({ refusal }),
    decide: undefined,
  });
  await click("Check again");
  expect(await see("this call would not run", ".callout")).toContain(refusal.message);

  await click("Approve");
  await changeAnswers({
    ...turnWith(aCall({ outcome: "validation_failed", refusal, detail: refusal.message })),
    pendingCalls: paged([]),
  });
  expect(await see("A call that you approved did not run", ".failure-notices")).toContain(refusal.message);
  await click("Dismiss");
  await seeNo(".failure-notices .callout");
});

test("a submitted call names who made it, and quotes no message", async () => {
  const turn = aSubmittedTurn([aWaitingCall(), aWaitingCall({ id: "call-2", question: aQuestion({ asked: 12 }) })]);
  show(<InboxPage />, { ...chatAnswers([turn]), pendingCalls: paged(turn.submitted.map(aPendingCall)) });
  await see("Called by hand: ada, in the window", ".question .request");
  await see("Called by hand: ada, in the window", ".queue-row");
  expect(texts("blockquote")).toEqual([]);
});
