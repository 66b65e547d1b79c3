import { useEffect, useEffectEvent, useRef } from "react";
import type { SessionId, TurnView } from "../../backend/types";
import { useAction } from "../../backend/useAction";
import { Button } from "../../kit/Button";
import { ErrorCallout } from "../../kit/Callout";
import { count, plural } from "../../kit/text/format";
import { loadEarlierSteps, loadTurnsBefore } from "../transcript/useTranscript";

const STEPS_AT_ONCE = 50;

/** This button is above the first loaded turn, and loads earlier turns when the reader scrolls near it. */
export function EarlierTurns({ session, before }: { session: SessionId; before: number }) {
  const { run, busy, error } = useAction();
  const place = useRef<HTMLDivElement>(null);
  const load = () => run(() => loadTurnsBefore(session, before));
  const onNear = useEffectEvent(load);

  useEffect(() => {
    if (!place.current) return;
    const around = { root: place.current.closest(".page-body"), rootMargin: "300px" };
    const sight = new IntersectionObserver((entries) => entries.at(-1)?.isIntersecting && onNear(), around);
    sight.observe(place.current);
    return () => sight.disconnect();
  }, []);

  return (
    <div ref={place} className="stack">
      <Button look="quiet" busy={busy} onClick={load}>
        Show earlier messages
      </Button>
      <ErrorCallout error={error} />
    </div>
  );
}

/** This button loads the earlier steps of a long turn. */
export function EarlierSteps({ session, turn }: { session: SessionId; turn: TurnView }) {
  const { run, busy, error } = useAction();
  const left = turn.steps_left_out;
  const load = () => run(() => loadEarlierSteps(session, turn.number, Math.max(0, left - STEPS_AT_ONCE)));
  return (
    <>
      <Button busy={busy} onClick={load}>
        {`Show ${left > STEPS_AT_ONCE ? `${count(STEPS_AT_ONCE)} of ` : ""}${plural(left, "earlier step")}`}
      </Button>
      <ErrorCallout error={error} />
    </>
  );
}
