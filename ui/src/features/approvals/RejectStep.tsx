import type { FormEvent, KeyboardEvent } from "react";
import { Button } from "../../kit/Button";
import { TextField } from "../../kit/Field";
import type { Deciding } from "./useDecision";

/** The Enter that opened this step may still be held down, and must not submit it. */
const ignoreHeldEnter = (event: KeyboardEvent) => event.key === "Enter" && event.repeat && event.preventDefault();

const showWhole = (form: HTMLElement | null) => form?.scrollIntoView({ block: "nearest" });

type Props = {
  reason: string;
  isModelTold: boolean;
  deciding: Deciding;
  onChange: (reason: string) => void;
  onBack: () => void;
};

export function RejectStep({ reason, isModelTold, deciding, onChange, onBack }: Props) {
  function reject(event: FormEvent) {
    event.preventDefault();
    deciding.decide({ type: "reject", reason: reason.trim() || null });
  }

  // The buttons are placed far from Approve, so that a double click on Back cannot hit it.
  return (
    <form ref={showWhole} className="reject-form" onSubmit={reject} onKeyDown={ignoreHeldEnter}>
      <TextField
        label={isModelTold ? "Reason, which the model is told" : "Reason"}
        placeholder="Optional"
        autoFocus
        value={reason}
        onChange={(event) => onChange(event.target.value)}
      />
      <Button type="submit" look="danger" shortcut="Enter" busy={deciding.busy}>
        Reject
      </Button>
      <Button shortcut="Escape" onClick={onBack}>
        Back
      </Button>
    </form>
  );
}
