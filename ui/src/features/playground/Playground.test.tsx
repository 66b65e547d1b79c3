import { expect, test } from "vitest";
import type { TurnView } from "../../backend/types";
import { aCall, aQuestion, aWaitingCall } from "../../testing/calls";
import { aStep, aSubmittedTurn, aTurn, chatAnswers } from "../../testing/chats";
import { aToolRow } from "../../testing/config";
import { type Answers, sent } from "../../testing/fakeTransport";
import { click, see, show, texts } from "../../testing/page";
import { Playground } from "./Playground";
import { usePlayground } from "./session";

const EXAMPLE = '{"order_id": "9002", "amount": 5}';

const showPlayground = (turn: TurnView, answers: Answers = {}) =>
  show(<Playground tool="process_refund" example={EXAMPLE} />, {
    ...chatAnswers([turn]),
    catalog: { tools: [aToolRow({ used_by: ["support"] })], servers: [] },
    definitions: [],
    ...answers,
  });

test("a call is submitted and shown, while an earlier one goes on waiting", async () => {
  const newest = aWaitingCall({ id: "call-2", arguments: EXAMPLE, question: aQuestion({ asked: 12 }) });
  showPlayground(aSubmittedTurn([aWaitingCall(), newest]), { submit: "chat-1" });
  await click("Call the tool");
  await see("9002", ".question");
  expect(sent("submit")).toMatchObject([
    { submission: { session: null, agent: "(playground)", tool: "process_refund" } },
  ]);
  expect(texts(".question")).toHaveLength(1);
  await see("1 other call from the playground still waits", ".last-call");
});

test("a call goes to a new chat if the playground's was deleted", async () => {
  usePlayground.setState({ session: "deleted" });
  const gone = { code: "not_found", message: "There is no such chat." };
  showPlayground(aSubmittedTurn([aCall({ detail: "Refunded." })]), {
    submit: () => (sent("submit").length === 1 ? Promise.reject(gone) : "chat-1"),
  });
  await click("Call the tool");
  await expect.poll(() => usePlayground.getState().session).toBe("chat-1");
  expect(sent("submit")).toMatchObject([{ submission: { session: "deleted" } }, { submission: { session: null } }]);
});

test("a call that was stored as a script's reply is still shown", async () => {
  const call = aCall({ detail: "Refunded." });
  const script = { type: "call", tool: call.tool, arguments: call.arguments } as const;
  usePlayground.setState({ session: "chat-1" });
  showPlayground(aTurn({ script, steps: [aStep({ calls: [call] }), aStep({ request: 14, text: "Done." })] }));
  await see("Refunded.", ".last-call");
});
