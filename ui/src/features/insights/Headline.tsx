import type { Figures, InsightFilter } from "../../backend/types";
import { OUTCOMES } from "../../calls/outcomes";
import { count, duration, plural } from "../../kit/text/format";
import { percent, spent } from "../../kit/text/rates";
import { openFigure } from "./figures";

export function Headline({ figures, period }: { figures: Figures; period: InsightFilter }) {
  const { invalid, repaired, approved, declined, wait, latency, spend, outcomes } = figures;
  const calls = Object.values({ ...outcomes, no_call_decided: 0 }).reduce((sum, it) => sum + it, 0);
  const of = (part: number, whole: number, what: string) => `${count(part)} of ${plural(whole, what)}`;
  const tiles: [string, string | null, string, Partial<InsightFilter>][] = [
    [
      OUTCOMES.validation_failed.word,
      percent(invalid, calls),
      of(invalid, calls, "call"),
      { outcome: "validation_failed" },
    ],
    ["Repaired", percent(repaired, invalid), of(repaired, invalid, "call"), { only: "repaired" }],
    [
      "Approved",
      percent(approved, approved + declined),
      of(approved, approved + declined, "call"),
      { only: "approved" },
    ],
    ["Median wait", wait && duration(wait.median_ms), "for a person", { only: "decided" }],
    ["Median reply", latency && duration(latency.median_ms), "from a model", { only: "slow_replies" }],
    [
      "Cost",
      spent(spend),
      spend.unpriced > 0 ? `${count(spend.unpriced)} unpriced` : plural(spend.replies, "reply", "replies"),
      { only: "costly_replies" },
    ],
  ];
  return (
    <div className="headline">
      {tiles.map(([title, value, note, filter]) => (
        <button key={title} type="button" className="card" onClick={() => openFigure(title, { ...period, ...filter })}>
          <span className="eyebrow">{title}</span>
          <strong>{value ?? "–"}</strong>
          <small className="muted truncate">{note}</small>
        </button>
      ))}
    </div>
  );
}
