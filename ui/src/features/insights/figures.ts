import type { Figures, InsightFilter, Outcome } from "../../backend/types";
import { OUTCOMES } from "../../calls/outcomes";
import { inspect } from "../navigation/navigation";

/** Lists the outcomes that occurred, always in the same order. */
export const outcomesOf = ({ outcomes }: Figures) =>
  (Object.keys(OUTCOMES) as Outcome[]).flatMap((outcome) => {
    const number = outcomes[outcome];
    return number ? [{ outcome, number }] : [];
  });

export const totalOf = (figures: Figures) => outcomesOf(figures).reduce((sum, it) => sum + it.number, 0);

export const openFigure = (title: string, filter: InsightFilter) => inspect({ type: "figure", title, filter });

/** Returns the start of each of the last `days` local days, and the end of today. A day need not have 24 hours. */
export const dayBounds = (days: number, now: Date) =>
  Array.from({ length: days + 1 }, (_, index) =>
    new Date(now.getFullYear(), now.getMonth(), now.getDate() - days + 1 + index).getTime(),
  );

export const shortDay = (at: number) => new Date(at).toLocaleDateString(undefined, { month: "short", day: "numeric" });
