import { LoaderCircle, RotateCw } from "lucide-react";
import { useEffect, useState } from "react";
import type { TurnView } from "../backend/types";
import { Callout } from "../kit/Callout";
import { hasOverflowed, type Summary } from "./timeline";

/** What a running turn is doing. `summary` is the one that it is making. */
export function Progress({ turn, summary }: { turn: TurnView; summary: Summary | null }) {
  const step = (summary?.requests ?? turn.steps).at(-1);
  const state = step?.state;

  if (!turn.stopping && state?.type === "failed" && state.retry_at !== null && !hasOverflowed(step)) {
    return (
      <Callout tone="warn" icon={RotateCw} title={<Countdown key={state.retry_at} until={state.retry_at} />}>
        <p>{state.error.message}</p>
        <p className="muted">Stop cancels this. A retry never repeats a tool.</p>
      </Callout>
    );
  }

  return (
    <p className="row muted" role="status">
      <LoaderCircle />
      {turn.stopping ? "Stopping: waiting for the gated call's answer" : activity(turn, summary)}
    </p>
  );
}

function activity({ steps }: TurnView, summary: Summary | null) {
  const partsDone = summary?.checkpoints.length;
  if (summary) return `Summarizing the earlier conversation${partsDone ? `, part ${partsDone + 1}` : ""}`;
  const running = steps.at(-1)?.calls.some((call) => call.outcome === "running");
  return running ? "Waiting for the tool's answer" : "Working";
}

function Countdown({ until }: { until: number }) {
  const [now, setNow] = useState(Date.now);

  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 250);
    return () => clearInterval(timer);
  }, []);

  const seconds = Math.ceil((until - now) / 1000);
  return <span role="timer">{seconds > 0 ? `Trying again in ${seconds} s` : "Trying again"}</span>;
}
