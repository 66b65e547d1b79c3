import { fireEvent, waitFor } from "@testing-library/react";
import { expect, test } from "vitest";
import { aWaitingCall } from "../../testing/calls";
import { aStep, aTurn } from "../../testing/chats";
import { anOverview } from "../../testing/config";
import { type Answers, answer, sent } from "../../testing/fakeTransport";
import { click, field, fill, see, show, user } from "../../testing/page";
import { Composer } from "./Composer";

const ANSWERS: Answers = { overview: anOverview(), send: "chat-1", queue: undefined, sendQueued: undefined };

test("neither Shift+Enter nor an input method's Enter sends", async () => {
  show(<Composer session="chat-1" agent="support" />, ANSWERS);
  await user.keyboard("a{Shift>}{Enter}{/Shift}");
  for (const composition of [{ isComposing: true }, { keyCode: 229 }]) {
    fireEvent.keyDown(await field("Message"), { key: "Enter", ...composition });
  }
  await user.keyboard("b{Enter}");
  expect(sent("send")).toMatchObject([{ draft: { session: "chat-1", text: "a\nb" } }]);
});

test("Enter holds a message while a call waits, and says what sending would cancel", async () => {
  const turn = aTurn({ status: "waiting", steps: [aStep({ calls: [aWaitingCall()] })] });
  show(<Composer session="chat-1" agent="support" turn={turn} />, ANSWERS);
  await fill("Message", "Never mind, it came.");
  await see("Sending now cancels the call to process_refund.", ".composer");
  await user.keyboard("{Enter}");
  expect(sent("queue")).toEqual([{ session: "chat-1", text: "Never mind, it came." }]);
  expect(sent("send")).toEqual([]);
});

test("a message that was not sent stays in the box, and is tried again", async () => {
  show(<Composer session="chat-1" agent="support" />, {
    ...ANSWERS,
    send: () => Promise.reject({ code: "disk_full", message: "No room." }),
  });
  await user.keyboard("Hi{Enter}");
  expect(await see("Your message was not sent")).toContain("No room.");
  expect((await field("Message")).value).toBe("Hi");

  answer(ANSWERS);
  await click("Try again");
  await waitFor(async () => expect((await field("Message")).value).toBe(""));
  expect(sent("send")).toHaveLength(2);
});
