import { FolderOpen, Plus, X } from "lucide-react";
import { backend } from "../../backend/methods";
import { useAction } from "../../backend/useAction";
import { Button, IconButton } from "../../kit/Button";
import { ErrorCallout } from "../../kit/Callout";
import { Input } from "../../kit/Field";
import { Section } from "../../kit/Section";
import { useRows } from "../../kit/useRows";

export function Folders({ folders, onChange }: { folders: string[]; onChange: (folders: string[]) => void }) {
  const { rows, add } = useRows(folders, (all) => onChange(all.filter((it) => it.trim())));
  const { run, error } = useAction();

  async function pick() {
    const folder = await backend.pickFolder();
    if (folder) add(folder);
  }

  return (
    <Section title="Folders" hint="Its tools for files and documents reach all that is in them, and no other folder.">
      {rows.map(({ key, number, row, set, remove }) => (
        <div key={key} className="row">
          <Input
            aria-label={`Folder ${number}`}
            className="code-input"
            placeholder="~/Documents/Contracts"
            value={row}
            onChange={(event) => set(event.target.value)}
          />
          <IconButton label={`Remove folder ${number}`} icon={X} onClick={remove} />
        </div>
      ))}
      <div className="row">
        <Button icon={FolderOpen} onClick={() => run(pick)}>
          Choose a folder…
        </Button>
        <Button look="quiet" icon={Plus} onClick={() => add("")}>
          Type a path
        </Button>
      </div>
      <ErrorCallout error={error} />
    </Section>
  );
}
