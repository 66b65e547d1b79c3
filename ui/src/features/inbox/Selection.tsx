import { type ReactNode, type RefObject, useState } from "react";
import type { PendingCall } from "../../backend/types";
import { Button } from "../../kit/Button";
import { count } from "../../kit/text/format";
import { select, useInbox } from "./inboxState";
import { TogetherDialog } from "./TogetherDialog";
import { askedOf, canBeSelected, type JointDecision, type JointResult } from "./together";

type Props = {
  shown: PendingCall[];
  list: RefObject<HTMLElement | null>;
  onDecided: (result: JointResult) => void;
  /** These controls make way for the selection's own. */
  children: ReactNode;
};

/** Selects the unflagged calls that are shown, and offers to decide the selected ones together. */
export function Selection({ shown, list, onDecided, children }: Props) {
  const questions = useInbox((it) => it.selected);
  // The dialog keeps the calls that it opened with, so that nothing changes under the person who reads it.
  const [confirming, setConfirming] = useState<{ type: JointDecision["type"]; calls: PendingCall[] } | null>(null);
  const selectable = shown.filter(({ call }) => canBeSelected(call));
  const calls = selectable.filter(({ call }) => questions.has(askedOf(call)));
  const isAll = calls.length > 0 && calls.length === selectable.length;

  function finish(result: JointResult) {
    select([]);
    onDecided(result);
  }

  return (
    <>
      <label className="select-all row">
        <input
          type="checkbox"
          aria-label="Select all unflagged"
          disabled={selectable.length === 0}
          checked={isAll}
          onChange={() => select(isAll ? [] : selectable.map(({ call }) => askedOf(call)))}
        />
        <span aria-live="polite">{calls.length > 0 ? `${count(calls.length)} selected` : "Select all unflagged"}</span>
      </label>
      {calls.length === 0 ? (
        children
      ) : (
        <>
          <Button onClick={() => setConfirming({ type: "approve", calls })}>{`Approve ${count(calls.length)}…`}</Button>
          <Button onClick={() => setConfirming({ type: "reject", calls })}>{`Reject ${count(calls.length)}…`}</Button>
          <Button look="quiet" className="push" onClick={() => select([])}>
            Clear the selection
          </Button>
        </>
      )}
      {confirming && (
        <TogetherDialog {...confirming} focusAfter={list} onDecided={finish} onClose={() => setConfirming(null)} />
      )}
    </>
  );
}
