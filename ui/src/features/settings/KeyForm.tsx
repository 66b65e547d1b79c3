import type { FormEvent } from "react";
import { Button } from "../../kit/Button";
import { TextField } from "../../kit/Field";

type Props = { focus: boolean; busy: boolean; onSave: (key: string) => void; onCancel?: () => void };

/** The key is never put in state or in an attribute, and the field is cleared as the key is sent. */
export function KeyForm({ focus, busy, onSave, onCancel }: Props) {
  function submit(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    const key = String(new FormData(event.currentTarget).get("key"));
    event.currentTarget.reset();
    onSave(key);
  }

  return (
    <form className="settings-fields" onSubmit={submit}>
      <TextField label="API key" name="key" type="password" placeholder="Paste it here" required autoFocus={focus} />
      <Button type="submit" look="primary" busy={busy}>
        Save key
      </Button>
      {onCancel && <Button onClick={onCancel}>Cancel</Button>}
    </form>
  );
}
