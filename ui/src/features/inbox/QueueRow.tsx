import type { PendingCall } from "../../backend/types";
import { AgentChain } from "../../calls/AgentChain";
import { CallPreview } from "../../calls/CallPreview";
import { submittedWords } from "../../calls/explanations";
import { FlagBadge } from "../../calls/FlagBadge";
import { warningsOf } from "../../calls/flags";
import { OutcomeBadge } from "../../calls/OutcomeBadge";
import { ToolName } from "../../calls/ToolName";

export function QueueRow({ call, message, onOpen }: PendingCall & { onOpen: () => void }) {
  return (
    <button type="button" className="queue-row" data-flagged={warningsOf(call).length > 0} onClick={onOpen}>
      <span className="row">
        <ToolName name={call.tool} />
        <CallPreview fields={call.fields} raw={call.arguments} />
        <FlagBadge flags={call.flags} />
        {call.outcome === "outcome_unknown" && <OutcomeBadge outcome={call.outcome} />}
      </span>
      <AgentChain agents={call.agents} />
      <span className="truncate muted">
        {call.caller.type === "person" ? submittedWords(call.caller.by) : message.slice(0, 200)}
      </span>
    </button>
  );
}
