import { expect, test } from "vitest";
import { aPendingCall } from "../../testing/calls";
import { aSession } from "../../testing/chats";
import { paged, sent } from "../../testing/fakeTransport";
import { click, clickText, see, show, texts } from "../../testing/page";
import { useNavigation } from "../navigation/navigation";
import { SessionList } from "./SessionList";

test("older chats come on demand", async () => {
  const chats = Array.from({ length: 42 }, (_, at) => aSession({ id: `chat-${42 - at}`, title: `Chat ${42 - at}.` }));
  show(<SessionList />, { sessions: paged(chats) });
  await see("Chat 42.", ".session");
  expect(texts(".session")).toHaveLength(40);

  await clickText("Show older chats");
  await clickText("Chat 1.");
  expect(useNavigation.getState().session).toBe("chat-1");
  expect(await see("Chat 1.", ".sessions")).not.toContain("Show older chats");
});

test("deleting a chat says what stays, and warns of a call that waits", async () => {
  const keptAfterDelete = { audit_entries: 3, memories: 0, forks: [] };
  show(<SessionList />, {
    sessions: paged([aSession()]),
    pendingCalls: paged([aPendingCall()]),
    keptAfterDelete,
    deleteSession: undefined,
  });
  await click("Options for A refund");
  await clickText("Delete…");
  await see("3 entries in the audit log", "[role=dialog]");
  await see("1 call waits for your approval", "[role=dialog]");
  expect(sent("deleteSession")).toEqual([]);
  await click("Delete");
  expect(sent("deleteSession")).toEqual([{ session: "chat-1" }]);
});
