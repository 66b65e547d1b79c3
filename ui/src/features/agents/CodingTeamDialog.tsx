import { FolderOpen } from "lucide-react";
import { useState } from "react";
import { rereadConfig } from "../../backend/cache";
import { backend } from "../../backend/methods";
import { useAction } from "../../backend/useAction";
import { Button } from "../../kit/Button";
import { ErrorCallout } from "../../kit/Callout";
import { Dialog } from "../../kit/Dialog";
import { TextField } from "../../kit/Field";
import { chatWith } from "../navigation/navigation";
import { CheckField } from "./CheckField";
import "./starters.css";

export function CodingTeamDialog({ onAdded, onClose }: { onAdded: () => void; onClose: () => void }) {
  const [folder, setFolder] = useState("");
  const [check, setCheck] = useState<string[]>([]);
  const picking = useAction();

  async function pick() {
    const picked = await backend.pickFolder();
    if (picked) setFolder(picked);
  }

  async function add() {
    const [lead] = (await backend.addCodingTeam(folder, check)).added;
    await rereadConfig();
    onAdded();
    if (lead) chatWith(lead.name);
  }

  return (
    <Dialog
      title="Coding team"
      description="Adds a lead, a researcher, a coder, a reviewer and a validator. They read only in this folder, and you approve each change as a diff."
      confirm="Add the team"
      onSubmit={add}
      onClose={onClose}
    >
      <div className="folder-choice row">
        <TextField
          label="Folder"
          className="code-input"
          placeholder="~/Projects/shop"
          required
          value={folder}
          onChange={(event) => setFolder(event.target.value)}
        />
        <Button icon={FolderOpen} onClick={() => picking.run(pick)}>
          Choose…
        </Button>
      </div>
      <ErrorCallout error={picking.error} />
      <CheckField check={check} onChange={setCheck} />
    </Dialog>
  );
}
