import { Plus, X } from "lucide-react";
import type { Setting } from "../../backend/types";
import { Button, IconButton } from "../../kit/Button";
import { FieldError, Input } from "../../kit/Field";
import { repeatedName, useRows } from "../../kit/useRows";
import { SettingInput } from "./SettingInput";

type Pairs = Record<string, Setting>;
type Props = { noun: "Header" | "Query value" | "Variable"; pairs: Pairs; onChange: (pairs: Pairs) => void };

export function SettingPairs({ noun, pairs, onChange }: Props) {
  const { rows, add } = useRows(Object.entries(pairs), (all) =>
    onChange(Object.fromEntries(all.filter(([name]) => name))),
  );
  return (
    <div className="setting-rows stack">
      {rows.length > 0 && <span className="setting-label">{`${noun}s`}</span>}
      {rows.map(({ key, number, row: [name, value], set, remove }) => (
        <div key={key} className="setting-pair">
          <Input
            aria-label={`Name of ${noun.toLowerCase()} ${number}`}
            className="code-input"
            placeholder="Name"
            value={name}
            onChange={(event) => set([event.target.value.trim(), value])}
          />
          <SettingInput
            label={name || `${noun} ${number}`}
            value={value}
            onChange={(changed) => set([name, changed])}
          />
          <IconButton label={`Remove ${noun.toLowerCase()} ${number}`} icon={X} onClick={remove} />
        </div>
      ))}
      <FieldError>{repeatedName(rows.map(({ row }) => row[0]))}</FieldError>
      <FieldError>{rows.some(({ row: [name, value] }) => !name && value) && "A value needs a name."}</FieldError>
      <Button look="quiet" icon={Plus} onClick={() => add(["", ""])}>{`Add a ${noun.toLowerCase()}`}</Button>
    </div>
  );
}
