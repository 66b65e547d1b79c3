import { type RefObject, useState } from "react";
import { withoutRereading } from "../../backend/cache";
import type { PendingCall } from "../../backend/types";
import { AgentChain } from "../../calls/AgentChain";
import { Amount } from "../../calls/Amount";
import { Briefing } from "../../calls/Briefing";
import { briefingRows } from "../../calls/briefingRows";
import { Precheck } from "../../calls/Precheck";
import { ToolName } from "../../calls/ToolName";
import { Dialog } from "../../kit/Dialog";
import { TextField } from "../../kit/Field";
import { plural } from "../../kit/text/format";
import { Revealed } from "../../kit/text/Revealed";
import { Findings } from "../approvals/Findings";
import { useStableCard } from "../approvals/useStableCard";
import { RequestLine } from "./CallContext";
import { decideTogether, type JointDecision, type JointResult, totalSentence } from "./together";
import "./together.css";

type Props = {
  type: JointDecision["type"];
  calls: PendingCall[];
  focusAfter: RefObject<HTMLElement | null>;
  onDecided: (result: JointResult) => void;
  onClose: () => void;
};

/** Shows each of several calls once more, with the button that decides them all below the last. */
export function TogetherDialog({ type, calls, focusAfter, onDecided, onClose }: Props) {
  const [reason, setReason] = useState("");
  const { isStable } = useStableCard();
  const views = calls.map((it) => it.call);
  const action = `${type === "approve" ? "Approve" : "Reject"} ${plural(calls.length, "call")}`;
  const decision: JointDecision = type === "approve" ? { type } : { type, reason: reason.trim() || null };
  const effect = type === "approve" ? "Each is checked again, and then runs once." : "None of them will run.";

  // Reading the whole queue again after each decision would slow down the next.
  const submit = async () => onDecided(await withoutRereading(() => decideTogether(views, decision)));

  return (
    <Dialog
      wide
      title={`${action}?`}
      description={`${totalSentence(views)} ${effect}`.trim()}
      confirm={action}
      danger={type === "reject"}
      focusAfter={focusAfter}
      held={!isStable}
      unsaved={reason !== ""}
      onSubmit={submit}
      onClose={onClose}
    >
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the focus starts here, at the top and far from the button */}
      <ol className="together plain-list" aria-label="Selected calls" tabIndex={0}>
        {calls.map((it) => (
          <SelectedCall key={it.call.id} {...it} />
        ))}
      </ol>
      {type === "reject" && (
        <TextField
          label="Reason, which each model is told"
          placeholder="Optional"
          value={reason}
          onChange={(event) => setReason(event.target.value)}
        />
      )}
    </Dialog>
  );
}

function SelectedCall(pending: PendingCall) {
  const { call } = pending;
  const { title, amount } = call.briefing;
  return (
    <li className="stack">
      <div>
        <div className="together-title">
          <h3>{title === null ? <ToolName name={call.tool} /> : <Revealed text={title} />}</h3>
          <Amount amount={amount} />
        </div>
        <AgentChain agents={call.agents} />
        <RequestLine {...pending} />
      </div>
      <Findings briefed={call} duplicate={null} session={call.session} />
      <Briefing rows={briefingRows(call)} />
      {call.precheck && <Precheck {...call.precheck} />}
    </li>
  );
}
