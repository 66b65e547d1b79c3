import { ScrollText } from "lucide-react";
import type { ContextKind, ContextPart } from "../../backend/types";
import { Badge } from "../../kit/Badge";
import { Fold } from "../../kit/Fold";
import { TextBlock } from "../../kit/TextBlock";
import { count } from "../../kit/text/format";

const NAMES: Record<ContextKind, string> = {
  instructions: "Instructions",
  tools: "Tools",
  summary: "Summary",
  past_calls: "Past calls",
  plan: "Plan",
  memory: "Memory",
  messages: "Messages",
};

export function ContextParts({ parts }: { parts: ContextPart[] }) {
  return (
    <div className="context-parts">
      <p className="row eyebrow">
        Part <span className="push">Tokens, estimated</span>
      </p>
      {parts.map((part) => (
        <Part key={part.kind} {...part} />
      ))}
    </div>
  );
}

function Part({ kind, tokens, text }: ContextPart) {
  const name = NAMES[kind];
  if (!text) {
    return (
      <p className="context-part-empty row muted">
        {name} <span className="push">none</span>
      </p>
    );
  }
  const line = (
    <>
      <span>{name}</span>
      {(kind === "past_calls" || kind === "plan") && <Badge icon={ScrollText}>From the log</Badge>}
      <span className="push">{count(tokens)}</span>
    </>
  );
  return (
    <Fold summary={line}>
      {kind === "past_calls" && (
        <p className="muted">
          The gated calls that the summary covers. It comes from the log and not from the model. Where room is short,
          the oldest are only counted.
        </p>
      )}
      <TextBlock title={name} text={text.trimEnd()} />
    </Fold>
  );
}
