import { ChevronDown, Drama } from "lucide-react";
import { Button } from "../../kit/Button";
import type { ModelChoice } from "./ModelMenu";
import { ModelPopover } from "./ModelPopover";
import { isRehearsal } from "./RehearsalBadge";
import "./model-picker.css";

export function ModelPicker({ agent, onPick }: ModelChoice) {
  const rehearsing = isRehearsal(agent);
  return (
    <ModelPopover agent={agent} onPick={onPick}>
      <Button className="model-picker" icon={rehearsing ? Drama : undefined} title="Change the model">
        <span className="unseen">Model: </span>
        {!rehearsing && <span className="model-provider truncate">{agent.provider} /</span>}
        <span className="truncate">{rehearsing ? "Rehearsal" : agent.model}</span>
        <ChevronDown />
      </Button>
    </ModelPopover>
  );
}
