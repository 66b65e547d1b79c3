import { useEffect, useRef, useState } from "react";
import type { CallView, PendingCall } from "../../backend/types";
import { usePageShortcuts, useShortcuts } from "../../kit/shortcuts";
import { QuestionCard } from "../approvals/QuestionCard";
import { KEYS } from "../navigation/keys";
import { inspect } from "../navigation/navigation";
import { CallContext, showCallInChat } from "./CallContext";
import { follow, moveTo } from "./cursor";
import { QueueRow } from "./QueueRow";

type Props = { calls: PendingCall[]; decided: CallView | null; onDecided: (call: CallView) => void };

/** The open question is remembered, so that a person who follows a source into its chat comes back to the same card. */
let lastOpen = -1;

/** Only one call is open as a card, so only one can be decided. Each other call is a single row. */
export function Queue({ calls, decided, onDecided }: Props) {
  const list = useRef<HTMLOListElement>(null);
  const questions = calls.map(({ call }) => call.question?.asked ?? 0);
  const [kept, setCursor] = useState(() => moveTo(questions.indexOf(lastOpen), questions));
  const cursor = follow(kept, questions);
  if (cursor !== kept) setCursor(cursor);
  const { asked, position, vanished } = cursor;

  // After a decision made elsewhere, keys that were meant for that card must not reach the next.
  const takesKeys = vanished === null || vanished === decided?.question?.asked;

  useEffect(() => {
    lastOpen = asked ?? -1;
    const card = list.current?.querySelector<HTMLElement>(".question");
    card?.scrollIntoView({ block: "start" });
    if (document.activeElement?.closest(".inspector, [role=dialog], [role=menu]")) return;
    (takesKeys ? card : list.current)?.focus({ preventScroll: true });
  }, [asked, takesKeys]);

  // If the inbox is already open, its shortcut moves the focus back to the card.
  usePageShortcuts({ [KEYS.approvals]: () => list.current?.querySelector<HTMLElement>(".question")?.focus() });

  const open = (wanted: number) => setCursor(moveTo(wanted, questions));
  const move = (by: number) => () => open(position + (takesKeys ? by : 0));
  const next = move(1);
  const previous = move(-1);
  const { call } = calls[position] as PendingCall;
  const looks = { O: () => showCallInChat(call), I: () => inspect({ type: "call", call: call.id }) };
  useShortcuts({ J: next, ArrowDown: next, K: previous, ArrowUp: previous, ...(takesKeys && looks) }, list);

  return (
    <ol ref={list} className="queue plain-list" aria-label="Waiting calls" tabIndex={-1}>
      {calls.map((it, index) => (
        <li key={it.call.id}>
          {index === position ? (
            <QuestionCard
              call={it.call}
              context={<CallContext {...it} />}
              shortcuts
              onDecided={() => onDecided(it.call)}
            />
          ) : (
            <QueueRow {...it} onOpen={() => open(index)} />
          )}
        </li>
      ))}
    </ol>
  );
}
