import { Plus } from "lucide-react";
import { useState } from "react";
import { Button } from "../Button";
import { Input } from "../Field";

/** Adds a value to an object whose names are not fixed. */
export function NewMember({ taken, onAdd }: { taken: Set<string>; onAdd: (name: string) => void }) {
  const [name, setName] = useState("");

  function add() {
    onAdd(name);
    setName("");
  }

  return (
    <div className="form-new-member row">
      <Input
        aria-label="Another name"
        className="code-input"
        placeholder="Another name"
        value={name}
        onChange={(event) => setName(event.target.value)}
      />
      <Button icon={Plus} disabled={!name || taken.has(name)} onClick={add}>
        Add it
      </Button>
    </div>
  );
}
