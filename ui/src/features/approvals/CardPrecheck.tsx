import { useState } from "react";
import { backend } from "../../backend/methods";
import type { CallView, EditPreview, PrecheckView } from "../../backend/types";
import { useAction } from "../../backend/useAction";
import { Precheck } from "../../calls/Precheck";
import { Callout, ErrorCallout } from "../../kit/Callout";
import { Revealed } from "../../kit/text/Revealed";

/** Shows a waiting call's precheck. The result can go stale, so a person can run it again. */
export function CardPrecheck({ call, precheck }: { call: CallView; precheck: PrecheckView }) {
  const [fresh, setFresh] = useState<EditPreview | null>(null);
  const { run, busy, error } = useAction();
  const check = () =>
    run(async () => setFresh(await backend.previewEdit(call.id, call.edit?.arguments ?? call.arguments)));

  if (fresh?.refusal) {
    return (
      <Callout tone="bad" title="As things are now, this call would not run">
        <Revealed text={fresh.refusal.message} allowed={"\n"} />
      </Callout>
    );
  }
  return (
    <>
      <Precheck {...(fresh?.precheck ?? precheck)}>
        <button type="button" className="text-link" aria-busy={busy} onClick={check}>
          {busy ? "Checking…" : "Check again"}
        </button>
      </Precheck>
      <ErrorCallout error={error} />
    </>
  );
}
