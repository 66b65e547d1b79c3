import { Wrench } from "lucide-react";
import type { TriedCall } from "../../backend/types";
import { ArgumentList } from "../../calls/ArgumentList";
import { argumentRows } from "../../calls/argumentRows";
import { OutcomeBadge } from "../../calls/OutcomeBadge";
import { ToolName } from "../../calls/ToolName";
import { TextBlock } from "../../kit/TextBlock";
import { Revealed } from "../../kit/text/Revealed";
import "./tried-call.css";

/** Shows a call from a replay, a sample or a test. `differing` holds JSON pointers to the arguments to mark. */
export function TriedCallView({ call, differing = [] }: { call: TriedCall; differing?: string[] }) {
  const { tool, fields, fault, outcome } = call;
  return (
    <div className="tried-call">
      <div className="row">
        <Wrench />
        <ToolName name={tool} />
        <span className="push row">
          {outcome && <OutcomeBadge outcome={outcome} />}
          {!outcome && fault && <OutcomeBadge outcome="validation_failed" />}
        </span>
      </div>
      {fields ? (
        <ArgumentList
          rows={argumentRows(fields)}
          note={({ pointer }) => differing.includes(pointer) && <mark className="differs">Differs</mark>}
        />
      ) : (
        <TextBlock title="Arguments, as written" text={call.arguments} />
      )}
      {fault && (
        <p className="error-text">
          <Revealed text={fault} allowed={"\n"} />
        </p>
      )}
    </div>
  );
}

const LONGEST_WORDS = 600;

/** Shows the start of a model's reply. */
export const Words = ({ text }: { text: string }) => (
  <p className="tried-words">{text.length > LONGEST_WORDS ? `${text.slice(0, LONGEST_WORDS)}…` : text}</p>
);
