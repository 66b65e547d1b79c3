import type { Sample } from "../../backend/types";
import { OutcomeBadge } from "../../calls/OutcomeBadge";
import { OUTCOMES } from "../../calls/outcomes";
import { Badge } from "../../kit/Badge";
import { ErrorCallout } from "../../kit/Callout";
import { Section } from "../../kit/Section";
import { cost, duration } from "../../kit/text/format";
import { bySignature, median } from "./sampling";
import { TriedCallView, Words } from "./TriedCallView";
import type { Sampled } from "./useSamples";

const isInvalid = (sample: Sample) => sample.calls.some((call) => call.fault);

function timeAndCost(samples: Sample[]) {
  const usd = samples.reduce<number | null>((sum, it) => (sum === null || it.usd === null ? null : sum + it.usd), 0);
  return `median ${duration(median(samples.map((it) => it.duration_ms)))} · ${cost(usd)}`;
}

type Props = Sampled & { title: string; isStale: boolean; isRunning: boolean };

export function Samples({ title, samples, error, isStale, isRunning }: Props) {
  const invalid = samples.filter(isInvalid).length;
  const none = isRunning && !error ? "Waiting for the first reply…" : "No reply came.";
  return (
    <Section
      title={title}
      hint={samples.length > 0 ? timeAndCost(samples) : none}
      actions={invalid > 0 && <Badge tone="bad">{`${OUTCOMES.validation_failed.word}: ${invalid}`}</Badge>}
    >
      {isStale && <p className="muted">The variant has been edited since. Ask again to see what that changes.</p>}
      <ErrorCallout error={error} />
      {bySignature(samples).map((group) => {
        const [{ signature, calls, text }] = group;
        return (
          <div key={signature} className="sample-group stack">
            <div className="row">
              <strong>{`${group.length} of ${samples.length}`}</strong>
              <progress aria-hidden value={group.length} max={samples.length} />
              {group.length < samples.length && <small className="push muted truncate">{timeAndCost(group)}</small>}
            </div>
            {calls.map((call, index) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: a reply may make one call twice, and never changes
              <TriedCallView key={index} call={call} />
            ))}
            {calls.length === 0 && (
              <>
                <span className="row">
                  <OutcomeBadge outcome="no_call_decided" />
                </span>
                <Words text={text} />
              </>
            )}
          </div>
        );
      })}
    </Section>
  );
}
