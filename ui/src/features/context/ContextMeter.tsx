import type { SessionId } from "../../backend/types";
import { Button } from "../../kit/Button";
import { inspect, useNavigation } from "../navigation/navigation";
import { fullness, Gauge } from "./Gauge";
import { useContextGauge } from "./useModelContext";

export function ContextMeter({ session }: { session: SessionId }) {
  const { data } = useContextGauge(session);
  const inspected = useNavigation(({ subject }) => subject?.type === "context");
  const full = data && fullness(data);
  const state = full
    ? `${full.used}% of the context window is used. A summary is made at ${full.threshold}%.`
    : "The size of the context window is not known.";

  return (
    <Button
      look="quiet"
      className="context-meter"
      title="What the model sees"
      aria-expanded={inspected}
      onClick={() => inspect(inspected ? null : { type: "context", session })}
    >
      <Gauge sizes={data ?? { context_window: null, used: 0, summarizes_at: null }} />
      <span aria-hidden>{full ? `${full.used}%` : "Context"}</span>
      <span className="unseen">What the model sees. {data && state}</span>
    </Button>
  );
}
