import { RotateCw } from "lucide-react";
import { useState } from "react";
import { backend } from "../../backend/methods";
import type { CallId, FreshFacts } from "../../backend/types";
import { useAction } from "../../backend/useAction";
import { Briefing } from "../../calls/Briefing";
import { factRow } from "../../calls/briefingRows";
import { Button } from "../../kit/Button";
import { ErrorCallout } from "../../kit/Callout";
import { exactMoment } from "../../kit/text/format";
import { Revealed } from "../../kit/text/Revealed";

function verdict({ facts, changes }: FreshFacts) {
  if (changes.length > 0) return "Changed since the call was sent:";
  // A lookup that failed shows no change, which must not read as proof that nothing happened.
  if (facts.some((it) => it.json === null)) return "Not every record could be looked up.";
  return "These records have not changed since the call was sent.";
}

/** Looks a call's facts up again, since a change in them shows whether the call took effect. */
export function FactsNow({ call }: { call: CallId }) {
  const [fresh, setFresh] = useState<FreshFacts | null>(null);
  const { run, busy, error } = useAction();

  const look = () =>
    run(async () => {
      setFresh(null);
      setFresh(await backend.freshFacts(call));
    });

  return (
    <section className="facts-now stack" aria-label="The records now">
      <div className="row">
        <Button icon={RotateCw} busy={busy} onClick={look}>
          Look up the records again
        </Button>
        {fresh && <span className="muted">As of {exactMoment(fresh.at)}</span>}
      </div>
      <ErrorCallout error={error} />
      {fresh && (
        <>
          <div role="status">
            <strong>{verdict(fresh)}</strong>
            {fresh.changes.map((change) => (
              <p key={change}>
                <Revealed text={change} />
              </p>
            ))}
          </div>
          <Briefing rows={fresh.facts.map(factRow)} />
        </>
      )}
    </section>
  );
}
