import { ChevronRight, CirclePause, Users, Wrench } from "lucide-react";
import { inspect, useNavigation } from "../app/navigation";
import type { CallView } from "../backend/types";
import { Badge } from "../kit/Badge";
import { duration } from "../text/format";
import { CallPreview } from "./CallPreview";
import { FlagBadge } from "./FlagBadge";
import { OutcomeBadge } from "./OutcomeBadge";
import { passageOf } from "./passage";
import { ToolName } from "./ToolName";
import "./call-chip.css";

export function CallChip({ call, paused }: { call: CallView; paused?: boolean }) {
  const inspected = useNavigation(({ subject }) => subject?.type === "call" && subject.call === call.id);
  const passage = passageOf(call);
  return (
    <button
      type="button"
      className="call-chip"
      aria-expanded={inspected}
      title="Inspect this call"
      onClick={() => inspect(inspected ? null : { type: "call", call: call.id })}
    >
      {call.delegate ? <Users /> : <Wrench />}
      <ToolName name={call.tool} />
      <CallPreview fields={call.fields} raw={call.arguments} />
      {call.duration_ms !== null && <small>{duration(call.duration_ms)}</small>}
      {passage && <Badge title={passage.sentence}>{passage.word}</Badge>}
      {call.question && <FlagBadge flags={call.flags} />}
      {paused ? (
        <Badge icon={CirclePause} title="Its delegate goes on when the turn does.">
          Paused
        </Badge>
      ) : (
        <OutcomeBadge outcome={call.outcome} />
      )}
      <ChevronRight />
    </button>
  );
}
