import { History } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { backend } from "../../backend/methods";
import type { BacktestRow, ToolEntry } from "../../backend/types";
import { useAction } from "../../backend/useAction";
import { Button } from "../../kit/Button";
import { Callout, ErrorCallout } from "../../kit/Callout";
import { LongList } from "../../kit/LongList";
import { Section } from "../../kit/Section";
import { count, moment, plural } from "../../kit/text/format";
import { Revealed } from "../../kit/text/Revealed";
import { ifComplete } from "./problems";
import { VerdictBadge, Warnings, warningsIn } from "./Verdict";

type Trial = { draft: ToolEntry; calls: BacktestRow[]; lookedUp: boolean };

const THEN = { ran: "ran unasked", asked: "a person was asked", denied: "was refused" };

/** Shows what the draft would have done with the tool's past calls. */
export function PastCalls({ tool, draft }: { tool: string; draft: ToolEntry }) {
  const [trial, setTrial] = useState<Trial | null>(null);
  const { run, busy, error: lastError } = useAction();
  const [sent, setSent] = useState<ToolEntry | null>(null);
  const error = sent === draft ? lastError : null;
  const outcome = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (trial || lastError) outcome.current?.scrollIntoView({ block: "start" });
  }, [trial, lastError]);

  function start(lookedUp: boolean) {
    setSent(draft);
    const send = () => backend.backtest(tool, draft, lookedUp);
    run(async () => setTrial({ draft, lookedUp, ...(await ifComplete(draft, send)) }));
  }
  const isCurrent = JSON.stringify(trial?.draft) === JSON.stringify(draft);

  return (
    <Section
      title="Past calls"
      hint="What these rules would have changed. No call is made again."
      actions={
        <Button icon={History} busy={busy} onClick={() => start(false)}>
          Try on past calls
        </Button>
      }
    >
      {(trial || error) && (
        <div ref={outcome} className="past-outcome stack">
          <ErrorCallout error={error} title="The rules could not be tried" />
          {trial && !isCurrent && <p className="muted">The rules have changed since they were tried.</p>}
          {trial && isCurrent && <Results {...trial} busy={busy} onLookUp={() => start(true)} />}
        </div>
      )}
    </Section>
  );
}

function Results({ calls, lookedUp, busy, onLookUp }: Trial & { busy: boolean; onLookUp: () => void }) {
  if (calls.length === 0) return <p role="status">This tool has no past calls.</p>;

  // A call without its facts would only seem to fail each check, so it is counted apart.
  const judged = calls.filter((it) => !it.lacks_facts);
  const lacking = calls.length - judged.length;
  const changed = judged.filter((it) => it.now !== it.then);
  const flagged = judged.filter((it) => it.now === it.then && warningsIn(it.flags).length > 0);
  const number = (now: BacktestRow["now"]) => count(judged.filter((it) => it.now === now).length);
  const red = judged.filter((it) => it.now === "asked" && warningsIn(it.flags).length > 0).length;

  return (
    <>
      <p role="status" hidden={judged.length === 0}>
        <strong>{`${count(changed.length)} of ${plural(judged.length, "call")} would have gone another way. `}</strong>
        {`${number("ran")} would run, ${number("asked")} would ask (${count(red)} in red), and ${number("denied")} would be refused.`}
      </p>
      {lacking > 0 && (
        <Callout
          title={`${plural(lacking, "call")} cannot be judged, since a fact was not stored`}
          actions={
            !lookedUp && (
              <Button busy={busy} onClick={onLookUp}>
                Look the facts up now
              </Button>
            )
          }
        >
          {lookedUp
            ? "Facts are looked up for the newest 200 calls only."
            : "A lookup gives today's records, which may differ from those at the time."}
        </Callout>
      )}
      {lookedUp && <p className="muted">Facts that were not stored are today's records, not those at the time.</p>}
      <LongList items={[...changed.toReversed(), ...flagged.toReversed()]}>
        {(row) => (
          <li key={row.call} className="past-call row">
            <div className="list-text">
              <Revealed text={row.title ?? row.arguments.slice(0, 300)} />
              <p>{`${moment(row.at)} · ${THEN[row.then]}`}</p>
              <Warnings flags={row.flags} />
            </div>
            <VerdictBadge result={row.now} flags={row.flags} />
          </li>
        )}
      </LongList>
    </>
  );
}
