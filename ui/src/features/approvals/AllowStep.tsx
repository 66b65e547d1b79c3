import { Check } from "lucide-react";
import { ToolName } from "../../calls/ToolName";
import { Button } from "../../kit/Button";
import type { Deciding } from "./useDecision";

export function AllowStep({ tool, deciding, onBack }: { tool: string; deciding: Deciding; onBack: () => void }) {
  return (
    <>
      <p>
        This approves the call, and later calls to <ToolName name={tool} /> in this chat run without asking, until you
        end that. <strong>Flagged calls still ask:</strong> duplicates, failed checks, and values with no trusted
        source.
      </p>
      <div className="question-actions row">
        <Button look="primary" icon={Check} {...deciding.button({ type: "allow" })}>
          Approve and allow
        </Button>
        <Button autoFocus shortcut="Escape" onClick={onBack}>
          Back
        </Button>
      </div>
    </>
  );
}
