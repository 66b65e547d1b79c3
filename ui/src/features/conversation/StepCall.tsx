import { use, useRef } from "react";
import type { CallView } from "../../backend/types";
import { CallProgress } from "../../calls/CallProgress";
import { EditMade } from "../../calls/ChangeTable";
import { reasonOf } from "../../calls/explanations";
import { locate } from "../../calls/locate";
import { Quoted } from "../../calls/Quoted";
import { handedTo } from "../../calls/walk";
import { QuestionCard } from "../approvals/QuestionCard";
import { InspectableCall } from "../inspector/InspectableCall";
import { useNavigation } from "../navigation/navigation";
import { CallPictures } from "./CallPictures";
import { Handoff } from "./Handoff";
import { AtRest } from "./turnContexts";

/** Shows one call of a reply. If a link leads to the call's result, the result is shown too. */
export function StepCall({ call }: { call: CallView }) {
  const place = useRef<HTMLDivElement>(null);
  const spot = useNavigation(({ spot }) => (spot?.call === call.id ? spot : null));
  const reason = reasonOf(call);
  const paused = use(AtRest) && !!call.delegate && call.outcome === "running";
  const successor = handedTo(call);
  const result = spot?.part === "result" && spot.quote && (locate(call.detail, spot.quote) ?? spot.quote);

  // After a decision the focus stays by the call, but on no button that a second Enter could press.
  function keepFocus() {
    const focused = document.activeElement;
    if (focused === document.body || focused?.closest(".question")) place.current?.focus({ preventScroll: true });
  }

  return (
    <>
      <div ref={place} className="step-call" data-spot={spot ? "" : undefined} tabIndex={-1}>
        {successor ? <Handoff call={call.id} to={successor} /> : <InspectableCall call={call} paused={paused} />}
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
    </>
  );
}
