import { Download } from "lucide-react";
import { useState } from "react";
import { backend } from "../../backend/methods";
import type { Backup } from "../../backend/types";
import { useAction } from "../../backend/useAction";
import { Button } from "../../kit/Button";
import { Callout, ErrorCallout } from "../../kit/Callout";
import { CopyButton } from "../../kit/CopyButton";
import { Lead } from "../../kit/Page";
import { Section } from "../../kit/Section";
import { plural } from "../../kit/text/format";
import RestoreForm from "./RestoreForm";

export function Backups() {
  return (
    <>
      <Lead text="A backup is one file with your config, chats, memory, documents, tests and audit log. It holds each key that is written out in those files, and none from the keychain." />
      <Save />
      <RestoreForm />
    </>
  );
}

function Save() {
  const [saved, setSaved] = useState<Backup | null>(null);
  const { run, busy, error } = useAction();

  async function save() {
    setSaved(null);
    setSaved(await backend.saveBackup());
  }

  return (
    <Section
      title="Back up"
      hint="The file is not encrypted. Keep it safe, away from this computer."
      actions={
        <Button look="primary" icon={Download} busy={busy} onClick={() => run(save)}>
          Save a backup
        </Button>
      }
    >
      <ErrorCallout error={error} title="Nothing was saved" />
      {saved && (
        <Callout
          tone="good"
          title={`Saved, with ${plural(saved.sessions, "chat")}`}
          actions={<CopyButton text={saved.path} label="Copy the path" />}
        >
          <code>{saved.path}</code>
        </Callout>
      )}
      {saved && saved.left_out.length > 0 && (
        <Callout tone="warn" title="Links and special files were left out">
          {saved.left_out.slice(0, 10).join(", ")}
          {saved.left_out.length > 10 && ` and ${saved.left_out.length - 10} more`}
        </Callout>
      )}
    </Section>
  );
}
