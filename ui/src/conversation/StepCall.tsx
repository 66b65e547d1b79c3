import { use, useRef } from "react";
import { useNavigation } from "../app/navigation";
import { QuestionCard } from "../approvals/QuestionCard";
import type { CallView } from "../backend/types";
import { CallChip } from "../calls/CallChip";
import { CallProgress } from "../calls/CallProgress";
import { EditMade } from "../calls/EditMade";
import { CallPictures } from "../calls/Pictures";
import { reasonOf } from "../calls/reasonOf";
import { locate } from "../provenance/locate";
import { Quoted } from "../provenance/Quoted";
import { Delegate } from "../team/Delegate";
import { Handoff } from "../team/Handoff";
import { handedTo } from "../team/walk";
import { AtRest } from "./atRest";

/** One call in a reply. Where a source's link has led to its result, that is shown too. */
export function StepCall({ call }: { call: CallView }) {
  const place = useRef<HTMLDivElement>(null);
  const spot = useNavigation(({ spot }) => (spot?.call === call.id ? spot : null));
  const reason = reasonOf(call);
  const paused = use(AtRest) && !!call.delegate && call.outcome === "running";
  const successor = handedTo(call);
  const result = spot?.part === "result" && spot.quote && (locate(call.detail, spot.quote) ?? spot.quote);

  // The focus stays by the call, on nothing that a second Enter could press.
  function keepFocus() {
    const focused = document.activeElement;
    if (focused === document.body || focused?.closest(".question")) place.current?.focus({ preventScroll: true });
  }

  return (
    <>
      <div ref={place} className="step-call" data-spot={spot ? "" : undefined} tabIndex={-1}>
        {successor ? <Handoff call={call.id} to={successor} /> : <CallChip call={call} paused={paused} />}
        {call.outcome === "running" && <CallProgress call={call.id} />}
        {call.images > 0 && <CallPictures call={call.id} />}
        <EditMade call={call} />
        {reason && <p className="call-reason muted">{reason}</p>}
        {result && (
          <pre className="call-result">
            <Quoted {...result} />
          </pre>
        )}
      </div>
      <QuestionCard call={call} onDecided={keepFocus} />
      {call.delegate && <Delegate call={call} run={call.delegate} />}
    </>
  );
}
