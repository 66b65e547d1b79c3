import { inspect } from "../app/navigation";
import type { Figures, InsightFilter, Outcome } from "../backend/types";
import { OUTCOMES } from "../calls/outcomes";

/** The outcomes that occurred, always in the same order. */
export const outcomesOf = ({ outcomes }: Figures) =>
  (Object.keys(OUTCOMES) as Outcome[]).flatMap((outcome) => {
    const number = outcomes[outcome];
    return number ? [{ outcome, number }] : [];
  });

export const totalOf = (figures: Figures) => outcomesOf(figures).reduce((sum, it) => sum + it.number, 0);

export const openFigure = (title: string, filter: InsightFilter) => inspect({ type: "figure", title, filter });
