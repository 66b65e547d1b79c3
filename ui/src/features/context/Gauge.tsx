import type { ContextView } from "../../backend/types";
import "./gauge.css";

/** Shows how full the context window is, with a tick where a summary is made. The text beside it says the same. */
export function Gauge({ sizes }: { sizes: Sizes }) {
  const full = fullness(sizes);
  if (!full) return <span className="gauge" data-unknown />;
  return (
    <span className="gauge" data-over={full.isOver}>
      <span className="gauge-fill" style={{ width: `${Math.min(full.used, 100)}%` }} />
      <span className="gauge-tick" style={{ left: `${full.threshold}%` }} />
    </span>
  );
}

export type Sizes = Pick<ContextView, "context_window" | "used" | "summarizes_at">;

/** Returns percentages of the context window, or null if its size is unknown. Any use at all counts as at least 1%. */
export function fullness({ context_window: contextWindow, used, summarizes_at }: Sizes) {
  if (!contextWindow) return null;
  const percent = (tokens: number) => Math.max(Math.round((tokens / contextWindow) * 100), Math.sign(tokens));
  const limit = summarizes_at ?? contextWindow;
  return { used: percent(used), threshold: percent(limit), isOver: used > limit };
}
