import { FolderOpen } from "lucide-react";
import { type FormEvent, useState } from "react";
import { backend } from "../../backend/methods";
import type { Backup } from "../../backend/types";
import { useAction } from "../../backend/useAction";
import { Button } from "../../kit/Button";
import { ErrorCallout } from "../../kit/Callout";
import { Dialog } from "../../kit/Dialog";
import { Fact, Facts } from "../../kit/Facts";
import { TextField } from "../../kit/Field";
import { Section } from "../../kit/Section";
import { count, moment } from "../../kit/text/format";
import { restoreAndReload } from "./restoreOutcome";
import "./settings.css";

export default function RestoreForm() {
  const [file, setFile] = useState("");
  const [checked, setChecked] = useState<Backup | null>(null);
  const { run, busy, error } = useAction();

  const check = async (path: string) => setChecked(await backend.checkBackup(path));

  async function pick() {
    const picked = await backend.pickBackup();
    if (!picked) return;
    setFile(picked);
    await check(picked);
  }

  function submit(event: FormEvent) {
    event.preventDefault();
    run(() => check(file.trim()));
  }

  return (
    <Section title="Restore" hint="The file is checked first, and what it replaces is kept.">
      <form className="settings-fields" onSubmit={submit}>
        <TextField label="Backup file" value={file} onChange={(event) => setFile(event.target.value)} />
        <Button icon={FolderOpen} onClick={() => run(pick)}>
          Choose…
        </Button>
        <Button type="submit" busy={busy} disabled={!file.trim()}>
          Restore…
        </Button>
      </form>
      <ErrorCallout error={error} title="This cannot be restored" />
      {checked && <Question backup={checked} onClose={() => setChecked(null)} />}
    </Section>
  );
}

function Question({ backup, onClose }: { backup: Backup; onClose: () => void }) {
  return (
    <Dialog
      title="Restore this backup?"
      description="It takes the place of your config, chats, memory and tests. Those are kept, so you can go back."
      confirm="Restore"
      danger
      onSubmit={() => restoreAndReload(backup.path)}
      onClose={onClose}
    >
      <Facts>
        <Fact name="File">{backup.path}</Fact>
        <Fact name="Made">
          {moment(backup.made_at)}, by Countersign {backup.version}
        </Fact>
        <Fact name="Chats">{count(backup.sessions)}</Fact>
      </Facts>
      <p>A call that was open in the backup may have run since, so none runs again unless you say so.</p>
      <p>Its tools and approval rules come back too. Restore only a backup that you trust.</p>
    </Dialog>
  );
}
