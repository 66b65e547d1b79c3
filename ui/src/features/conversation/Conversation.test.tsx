import { describe, expect, test } from "vitest";
import type { CallView, Plan, PlanStatus, SessionPage, TurnView } from "../../backend/types";
import { aCall, aFlag, aQuestion, aToolCard, aWaitingCall } from "../../testing/calls";
import { aRun, aStep, aSubmittedTurn, aTurn, chatAnswers } from "../../testing/chats";
import { type Answers, sent } from "../../testing/fakeTransport";
import { button, changeAnswers, click, field, fill, see, seeNo, show, texts, user } from "../../testing/page";
import Conversation from "./Conversation";

const showChat = (answers: Answers) => show(<Conversation session="chat-1" />, answers);

const chatOf = (turn: Partial<TurnView>, page?: Partial<SessionPage>) => chatAnswers([aTurn(turn)], page);

const callsOf = (...calls: CallView[]) => [aStep({ calls })];

describe("held messages", () => {
  test("a message is held while the agent works, and can be taken back", async () => {
    showChat({ ...chatOf({ status: "running" }), queue: undefined, takeBack: "Secnod." });
    await see("Hello.", ".markdown");
    await fill("Message", "Secnod.");
    await user.keyboard("{Enter}");
    expect([sent("queue"), sent("send")]).toEqual([[{ session: "chat-1", text: "Secnod." }], []]);
    await changeAnswers(chatOf({ status: "running" }, { queue: [{ id: 7, text: "Secnod." }] }));
    await see("Secnod.", ".held");
    expect((await field("Message")).value).toBe("");

    await click("Take back");
    await changeAnswers(chatOf({ status: "running" }));
    await seeNo(".held");
    expect(sent("takeBack")).toEqual([{ session: "chat-1", id: 7 }]);
    expect((await field("Message")).value).toBe("Secnod.");
  });

  test("a held message leaves the card open, until it is sent now", async () => {
    const queue = [{ id: 7, text: "Never mind." }];
    showChat({ ...chatOf({ status: "waiting", steps: callsOf(aWaitingCall()) }, { queue }), sendQueued: undefined });
    await button("Approve");
    await click("Send now", ".held");
    expect(sent("sendQueued")).toEqual([{ session: "chat-1", id: 7 }]);

    const cancelled = aTurn({ message: "First.", steps: callsOf(aCall({ outcome: "cancelled" })) });
    await changeAnswers(chatAnswers([cancelled, aTurn({ number: 2, message: "Never mind." })]));
    await see("Cancelled", ".call-chip");
    expect(texts(".user-message")).toEqual(["You: First.", "You: Never mind."]);
  });
});

describe("a turn that ends without an answer", () => {
  const REASON = "The engine's reason.";

  test.each<[string, Partial<TurnView>]>([
    ["Cut short", { steps: [aStep({ text: "Half", state: { type: "replied", stop: { type: "length" } } })] }],
    ["Step limit reached", { status: "step_limit" }],
    ["Limit reached", { status: "failed", error: { code: "limit", message: REASON } }],
    ["The model sent an empty reply", { steps: [aStep()] }],
  ])("“%s” is continued by a new message", async (title, turn) => {
    showChat({ ...chatOf(turn), send: "chat-1" });
    expect(await see(title, ".callout")).toContain(turn.error?.message ?? title);
    await click("Continue");
    expect(sent("send")).toMatchObject([{ draft: { session: "chat-1", text: "Continue." } }]);
  });

  test.each([
    ["repeating", "The model is going round in circles", "Try again"],
    ["interrupted", "Interrupted", "Resume"],
    ["wrong_key", "This turn failed", "Try again"],
  ] as const)("the error %s reads as “%s”, and is resumed", async (code, title, action) => {
    const steps = callsOf(aCall({ outcome: "validation_failed" }));
    showChat({ ...chatOf({ status: "failed", error: { code, message: REASON }, steps }), resume: undefined });
    expect(await see(title, ".callout")).toContain(REASON);
    await click(action);
    expect(sent("resume")).toEqual([{ session: "chat-1" }]);
  });

  test("a retry counts down, and Stop cancels it", async () => {
    const error = { code: "rate_limited", message: "Slow down." } as const;
    const steps = [aStep({ state: { type: "failed", error, retry_at: Date.now() + 3_600_000 } })];
    showChat({ ...chatOf({ status: "running", steps }), stop: undefined });
    expect(await see("Trying again in", ".callout")).toMatch(/in \d+ s.*Slow down\./);
    await click("Stop");
    expect(sent("stop")).toEqual([{ session: "chat-1" }]);
    await changeAnswers(chatOf({ status: "cancelled", steps }));
    await see("Stopped", ".callout");
  });
});

test("an allowance is shown on the chat and on its calls, and can be ended", async () => {
  const allowed = aCall({ warrant: { type: "allowance", granted_on: "call-0" } });
  const flagged = aWaitingCall({ id: "call-2", arguments: '{"order_id": "999"}', flags: [aFlag()] });
  const turn: Partial<TurnView> = { status: "waiting", steps: callsOf(allowed, flagged) };
  showChat({ ...chatOf(turn, { allowed: ["process_refund"] }), endAllowance: undefined });
  await see("Ran by allowance", ".call-chip");
  await see("999", ".question[data-tone=bad]");

  await click("Ask again for process_refund");
  expect(sent("endAllowance")).toEqual([{ session: "chat-1", tool: "process_refund" }]);
  await changeAnswers(chatOf(turn));
  await seeNo(".allowances .callout");
});

describe("a team", () => {
  const aPlan = (first: PlanStatus, second: PlanStatus): Plan => ({
    steps: [
      { text: "Read the invoice", status: first },
      { text: "Explain it", status: second },
    ],
  });

  test("a plan is ticked off as the work goes, and a handoff stays", async () => {
    showChat(chatOf({ status: "running", plan: aPlan("in_progress", "pending") }));
    await see("Read the invoice", ".plan [data-progress=in_progress]");

    const handoff = aCall({ card: aToolCard({ kind: "handoff", target: "billing" }) });
    const steps = [
      aStep({ agent: "lead", calls: [handoff] }),
      aStep({ request: 20, agent: "billing", text: "The teapot." }),
    ];
    const thanks = aTurn({ number: 2, steps: [aStep({ request: 30, agent: "billing", text: "You are welcome." })] });
    await changeAnswers(chatAnswers([aTurn({ steps, plan: aPlan("done", "in_progress") }), thanks]));
    await see("Read the invoice", ".plan [data-progress=done]");
    await see("Handed over to Billing", ".handoff");
    await see("The teapot.", "[data-status=done]");
    expect(texts(".byline strong")).toEqual(["Lead", "Billing", "Billing"]);
    await see("1 of 2 done", ".plan");
  });

  test("delegates wait side by side, each with a card, and a folded one says that it waits", async () => {
    const task = (id: string, agent: string, ...calls: CallView[]) =>
      aCall({ id, tool: `ask_${agent}`, outcome: "running", delegate: aRun({ agent, steps: callsOf(...calls) }) });
    const refunds = [1, 2].map((asked) =>
      task(`task-${asked}`, "support", aWaitingCall({ id: `call-${asked}`, question: aQuestion({ asked }) })),
    );
    showChat({
      ...chatOf({ status: "waiting", steps: callsOf(task("task-0", "manager", ...refunds)) }),
      stop: undefined,
    });
    await click(/Manager's work/);
    await see("Awaiting approval", ".delegate-head");
    expect(texts(".question")).toEqual([]);
    await click(/Manager's work/);
    expect(texts(".delegate .question")).toHaveLength(2);
    await click("Stop");
    expect(sent("stop")).toEqual([{ session: "chat-1" }]);
  });
});

describe("submitted calls", () => {
  const second = aWaitingCall({ id: "call-2", question: aQuestion({ asked: 12 }) });

  test("each has its own card, and no message or reply is made up", async () => {
    showChat({ ...chatAnswers([aSubmittedTurn([aWaitingCall(), second])]), decide: "chat-1" });
    await see("Approve", ".question");
    expect(texts(".byline")).toEqual(["Called by handada, in the window"]);
    expect([texts(".question").length, texts(".user-message")]).toEqual([2, []]);

    await fill("Message", "Never mind.");
    await see("Sending now cancels 2 calls to process_refund.");
    await click("Reject…", ".question:last-of-type");
    await fill("Reason", "Twice.");
    await click("Reject");
    expect(sent("decide")).toEqual([{ call: "call-2", asked: 12, decision: { type: "reject", reason: "Twice." } }]);
  });

  test("a stopped turn of them has nothing to resume", async () => {
    showChat(chatAnswers([aSubmittedTurn([aCall({ outcome: "cancelled" })], { status: "cancelled" })]));
    await see("Each call that had not started was cancelled.", ".callout");
    expect(texts(".callout button")).toEqual([]);
  });
});
