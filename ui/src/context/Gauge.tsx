import { fullness, type Sizes } from "./fullness";
import "./gauge.css";

/** How full the window is, with a tick where a summary is made. The words beside it say the same. */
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
