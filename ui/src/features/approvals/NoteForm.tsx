import type { FormEvent } from "react";
import type { CallView } from "../../backend/types";
import { useAction } from "../../backend/useAction";
import { CallNotes } from "../../calls/CallNotes";
import { Button } from "../../kit/Button";
import { ErrorCallout } from "../../kit/Callout";
import { Input } from "../../kit/Field";
import { saveDraftNote, setDraftNote, useDraftNote } from "./draftNotes";

/** Shows the notes about an unknown outcome, and takes another. */
export function NoteForm({ call }: { call: CallView }) {
  const text = useDraftNote(call.id);
  const { run, busy, error } = useAction();

  function save(event: FormEvent) {
    event.preventDefault();
    run(() => saveDraftNote(call.id));
  }

  return (
    <>
      <CallNotes notes={call.notes} />
      <form className="row" onSubmit={save}>
        <Input
          aria-label="Note"
          placeholder="Note what you found out. It goes into the audit log."
          readOnly={busy}
          value={text}
          onChange={(event) => setDraftNote(call.id, event.target.value)}
        />
        <Button type="submit" busy={busy} aria-disabled={text.trim() === ""}>
          Save note
        </Button>
      </form>
      <ErrorCallout error={error} title="The note was not saved" />
    </>
  );
}
