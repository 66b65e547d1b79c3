import { useRef, useState } from "react";
import { backend } from "../../backend/methods";
import { usePending } from "../../backend/queries";
import type { Outcome, SessionSummary } from "../../backend/types";
import { Callout } from "../../kit/Callout";
import { Dialog } from "../../kit/Dialog";
import { TextField } from "../../kit/Field";
import { plural } from "../../kit/text/format";
import { setDraft } from "../composer/drafts";
import { leaveSession } from "../navigation/navigation";
import { WhatStays } from "./WhatStays";

type Props = { session: SessionSummary; onClose: () => void };

export function RenameDialog({ session, onClose }: Props) {
  const [title, setTitle] = useState(session.title);
  return (
    <Dialog
      title="Rename this chat"
      description="The model never sees the name."
      confirm="Rename"
      onSubmit={() => backend.renameSession(session.id, title)}
      onClose={onClose}
    >
      <TextField label="Name" required value={title} onChange={(event) => setTitle(event.target.value)} />
    </Dialog>
  );
}

export function DeleteDialog({ session, neighbor, onClose }: Props & { neighbor: () => Element | null }) {
  const focusAfter = useRef<Element>(null);
  const waiting = usePending().data?.filter(({ call }) => call.session === session.id) ?? [];
  const counted = (outcome: Outcome) => waiting.filter(({ call }) => call.outcome === outcome).length;
  const undecided = counted("awaiting_approval");
  const unknown = counted("outcome_unknown");

  async function remove() {
    // The neighbour is found first, because the chat's row may be gone before the engine answers.
    focusAfter.current = neighbor();
    try {
      await backend.deleteSession(session.id);
    } catch (thrown) {
      focusAfter.current = null;
      throw thrown;
    }
    leaveSession(session.id);
    setDraft(session.id, "");
  }

  return (
    <Dialog
      title="Delete this chat?"
      description={`“${session.title}” and its messages are deleted for good.`}
      confirm="Delete"
      danger
      focusAfter={focusAfter}
      onSubmit={remove}
      onClose={onClose}
    >
      <WhatStays session={session.id} />
      {undecided > 0 && (
        <Callout tone="warn" title={`${plural(undecided, "call waits", "calls wait")} for your approval`}>
          Deleting the chat means that it never runs.
        </Callout>
      )}
      {unknown > 0 && (
        <Callout tone="warn" title={`${plural(unknown, "call has", "calls have")} an unknown outcome`}>
          It may have run. The chat can be deleted once you have said what became of it, in Approvals.
        </Callout>
      )}
    </Dialog>
  );
}
