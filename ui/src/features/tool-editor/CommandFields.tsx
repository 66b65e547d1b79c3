import { Plus, X } from "lucide-react";
import { useState } from "react";
import type { Setting } from "../../backend/types";
import { Button, IconButton } from "../../kit/Button";
import { CodeField, FieldError } from "../../kit/Field";
import { useRows } from "../../kit/useRows";
import { joinCommand, splitCommand } from "../config/commandLine";
import type { Editing } from "../config/useEditor";
import { SettingInput } from "./SettingInput";
import { SettingPairs } from "./SettingPairs";

type Props = Editing<{ command: Setting[] | null; env: Record<string, Setting> }> & { example: string };

export function CommandFields(props: Props) {
  const { draft, change } = props;
  const [byWord, setByWord] = useState(draft.command?.some((word) => typeof word !== "string"));
  return (
    <>
      {byWord ? <Words {...props} /> : <Line {...props} onSplit={() => setByWord(true)} />}
      <SettingPairs noun="Variable" pairs={draft.env} onChange={(env) => change({ env })} />
    </>
  );
}

function Line({ draft, change, example, onSplit }: Props & { onSplit: () => void }) {
  const [line, setLine] = useState(joinCommand((draft.command ?? []) as string[]));
  const split = splitCommand(line);

  function type(typed: string) {
    setLine(typed);
    const read = splitCommand(typed);
    if ("words" in read) change({ command: read.words });
  }

  const hint = (
    <>
      It runs on this computer, with no shell.{" "}
      <button type="button" className="text-link" onClick={onSplit}>
        Keep a word of it secret
      </button>
    </>
  );
  return (
    <>
      <CodeField
        label="Command"
        rows={2}
        hint={hint}
        placeholder={example}
        value={line}
        onChange={(event) => type(event.target.value)}
      />
      <FieldError>{"error" in split && split.error}</FieldError>
    </>
  );
}

function Words({ draft, change }: Props) {
  const { rows, add } = useRows(draft.command ?? [], (command) => change({ command }));
  return (
    <div className="setting-rows stack">
      <span className="setting-label">The program, then its arguments</span>
      {rows.map(({ key, number, row, set, remove }) => (
        <div key={key} className="setting-word">
          <SettingInput label={`Word ${number}`} value={row} onChange={set} />
          <IconButton label={`Remove word ${number}`} icon={X} onClick={remove} />
        </div>
      ))}
      <Button look="quiet" icon={Plus} onClick={() => add("")}>
        Add a word
      </Button>
    </div>
  );
}
