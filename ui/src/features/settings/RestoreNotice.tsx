import { X } from "lucide-react";
import { useState } from "react";
import { IconButton } from "../../kit/Button";
import { Callout, ErrorCallout } from "../../kit/Callout";
import { forgetOutcome, lastOutcome } from "./restoreOutcome";

/** Shows the outcome of the restore that reloaded the page. */
export function RestoreNotice() {
  const [outcome, setOutcome] = useState(lastOutcome);
  if (!outcome) return null;

  function dismiss() {
    forgetOutcome();
    setOutcome(null);
  }

  const actions = <IconButton label="Dismiss" icon={X} onClick={dismiss} />;
  if ("error" in outcome) {
    return <ErrorCallout error={outcome.error} title="The backup was not restored" actions={actions} />;
  }
  const { kept, notes, unknown_calls } = outcome.restored;
  return (
    <Callout tone={unknown_calls > 0 ? "warn" : "good"} title="The backup is restored" actions={actions}>
      <p>{notes.join("\n")}</p>
      {kept && (
        <p className="muted">
          What it replaced is kept in <code>{kept}</code>
        </p>
      )}
    </Callout>
  );
}
