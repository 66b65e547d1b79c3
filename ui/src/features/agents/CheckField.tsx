import { useState } from "react";
import { FieldError, TextField } from "../../kit/Field";
import { joinCommand, splitCommand } from "../config/commandLine";

const USE_ENV = "Start with a program. To set a variable, put env first: env CI=1 npm test";

/** Edits a check command as one line. While the line cannot be parsed, the command is empty. */
export function CheckField({ check, onChange }: { check: string[]; onChange: (check: string[]) => void }) {
  const [line, setLine] = useState(joinCommand(check));
  const split = splitCommand(line, USE_ENV);

  function type(typed: string) {
    const read = splitCommand(typed);
    setLine(typed);
    onChange("words" in read ? read.words : []);
  }

  return (
    <div className="field">
      <TextField
        label="Check command"
        className="code-input"
        hint="It runs with your rights and no shell, and you are asked each time."
        placeholder="npm test"
        aria-invalid={"error" in split}
        value={line}
        onChange={(event) => type(event.target.value)}
      />
      <FieldError>{"error" in split && split.error}</FieldError>
    </div>
  );
}
