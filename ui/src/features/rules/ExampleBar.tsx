import { ChevronLeft, ChevronRight, FlaskConical } from "lucide-react";
import type { ExampleCall } from "../../backend/types";
import { Button, IconButton } from "../../kit/Button";
import { moment } from "../../kit/text/format";
import { Revealed } from "../../kit/text/Revealed";
import { openTools } from "../navigation/navigation";
import type { Preview } from "./usePreview";
import { VerdictBadge, Warnings } from "./Verdict";

type Props = Preview & { tool: string; examples: ExampleCall[]; at: number; onPick: (at: number) => void };

/** Shows how one real call fares under the rules as they are now written. It stays in view while they are edited. */
export function ExampleBar({ tool, examples, at, preview, error, onPick }: Props) {
  const example = examples[at];
  if (!example) return <NoExample tool={tool} />;
  const { title, amount } = preview?.briefing ?? {};
  // Checks and limits show their own results, in their rows.
  const otherFlags = preview?.flags.filter(({ kind }) => kind !== "check" && kind !== "limit") ?? [];
  return (
    <section className="example-bar row" aria-label="Preview">
      <div className="list-text">
        <div className="row" role="status">
          <strong className="example-title">
            <Revealed text={title ?? (amount ? `${tool} · ${amount.text}` : tool)} />
          </strong>
          {preview && <VerdictBadge {...preview} />}
          {error && <span className="muted">No preview until the rules are complete.</span>}
        </div>
        <p className="truncate" title={example.message.slice(0, 1000)}>
          <Revealed text={`“${example.message.slice(0, 300)}”`} allowed={"\n"} />
        </p>
        <Warnings flags={otherFlags} />
      </div>
      <div className="example-switch row">
        <IconButton label="Newer call" icon={ChevronLeft} disabled={at === 0} onClick={() => onPick(at - 1)} />
        <span className="muted" title={moment(example.at)}>{`Call ${at + 1} of ${examples.length}`}</span>
        <IconButton
          label="Older call"
          icon={ChevronRight}
          disabled={at === examples.length - 1}
          onClick={() => onPick(at + 1)}
        />
      </div>
    </section>
  );
}

const NoExample = ({ tool }: { tool: string }) => (
  <section className="example-bar row" aria-label="Preview">
    <div className="list-text">
      <strong>Rules are easiest to build on a real call, and there is none yet</strong>
      <p>Ask an agent to use this tool, or make a call by hand. A call that waits, or that you reject, is enough.</p>
    </div>
    <Button icon={FlaskConical} onClick={() => openTools({ type: "try", tool })}>
      Make a call
    </Button>
  </section>
);
