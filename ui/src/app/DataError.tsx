import { FolderX } from "lucide-react";
import { useState } from "react";
import { backend } from "../backend/methods";
import type { ApiError } from "../backend/types";
import { openSession } from "../features/navigation/navigation";
import RestoreForm from "../features/settings/RestoreForm";
import { RestoreNotice } from "../features/settings/RestoreNotice";
import { Button } from "../kit/Button";
import { Dialog } from "../kit/Dialog";
import { Placeholder } from "../kit/Placeholder";
import { Section } from "../kit/Section";

/** This page fills the window when the data could not be opened. */
export default function DataError({ error }: { error: ApiError }) {
  const isLost = error.code === "data_lost";
  return (
    <Placeholder icon={FolderX} tone="bad" title="Countersign cannot open its data">
      {/* The message's second line gives shell commands, and the buttons below do the same. */}
      <p role="alert">{isLost ? error.message.split("\n")[0] : error.message}</p>
      {!isLost && (
        <p>
          Put this right, or set <code>COUNTERSIGN_HOME</code> to another folder, and start Countersign again.
        </p>
      )}
      <RestoreNotice />
      <RestoreForm />
      {isLost && <StartAfresh />}
    </Placeholder>
  );
}

function StartAfresh() {
  const [asking, setAsking] = useState(false);

  async function start() {
    await backend.startAfresh();
    openSession(null);
    location.reload();
  }

  return (
    <Section title="No backup?" hint="Your config and your test cases stay.">
      <div className="row">
        <Button onClick={() => setAsking(true)}>Start afresh…</Button>
      </div>
      {asking && (
        <Dialog
          title="Start with an empty database?"
          description="It has no chats, memory or audit log, and cannot flag a repeat of an earlier call. What is left of the old one moves to the folder backups."
          confirm="Start afresh"
          danger
          onSubmit={start}
          onClose={() => setAsking(false)}
        />
      )}
    </Section>
  );
}
