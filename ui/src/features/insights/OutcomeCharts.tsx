import type { Figures, InsightFilter } from "../../backend/types";
import { OUTCOMES } from "../../calls/outcomes";
import { count } from "../../kit/text/format";
import { openFigure, outcomesOf, shortDay, totalOf } from "./figures";
import { GroupName, type GroupsProps, groupLabel, useFirstRows } from "./groups";
import "./charts.css";

/** Draws one stacked bar. Each part is a button that opens its calls. */
function Segments({ name, figures, filter }: { name: string; figures: Figures; filter: InsightFilter }) {
  return outcomesOf(figures).map(({ outcome, number }) => {
    const title = `${OUTCOMES[outcome].word} · ${name}`;
    const label = `${title}: ${count(number)}`;
    return (
      <button
        key={outcome}
        type="button"
        className="outcome-fill"
        data-tone={OUTCOMES[outcome].tone}
        data-outcome={outcome}
        style={{ flexGrow: number }}
        aria-label={label}
        title={label}
        onClick={() => openFigure(title, { ...filter, outcome })}
      />
    );
  });
}

export function DayChart({ days, bounds }: { days: Figures[]; bounds: number[] }) {
  const most = Math.max(1, ...days.map(totalOf));
  // The top of the axis is even, so that its middle is a whole number.
  const top = most + (most % 2);
  const labelEvery = Math.ceil(days.length / 7);
  return (
    <div className="day-chart" data-dense={days.length > 30}>
      <div className="day-axis" aria-hidden>
        <span>{count(top)}</span>
        <span>{count(top / 2)}</span>
        <span>0</span>
      </div>
      <div className="day-columns">
        {days.map((figures, index) => {
          const [from = 0, to = 0] = bounds.slice(index);
          return (
            <div key={from} className="day">
              <div className="day-bar" style={{ height: `${(totalOf(figures) / top) * 100}%` }}>
                <Segments name={shortDay(from)} figures={figures} filter={{ from, to }} />
              </div>
              {(days.length - 1 - index) % labelEvery === 0 && <small>{shortDay(from)}</small>}
            </div>
          );
        })}
      </div>
    </div>
  );
}

export function GroupChart({ by, groups, period }: GroupsProps & { by: "tool" | "model" }) {
  const { rows, more } = useFirstRows(groups.filter(([, figures]) => totalOf(figures) > 0));
  const most = Math.max(...rows.map(([, figures]) => totalOf(figures)));
  if (rows.length === 0) return <p className="muted">No tool was called.</p>;
  return (
    <>
      <ul className="group-chart plain-list">
        {rows.map(([name, figures]) => {
          const [label, filter, total] = [groupLabel(name), { ...period, [by]: name }, totalOf(figures)];
          return (
            <li key={name}>
              <GroupName by={by} name={name} />
              <div className="group-bar" style={{ width: `${(total / most) * 100}%` }}>
                <Segments name={label} figures={figures} filter={filter} />
              </div>
              <button
                type="button"
                className="figure-link"
                aria-label={`${label}: ${count(total)}`}
                onClick={() => openFigure(label, filter)}
              >
                {count(total)}
              </button>
            </li>
          );
        })}
      </ul>
      {more}
    </>
  );
}

export const Legend = ({ figures, period }: { figures: Figures; period: InsightFilter }) => (
  <div className="legend">
    {outcomesOf(figures).map(({ outcome, number }) => {
      const { word, tone, explanation, icon: Icon } = OUTCOMES[outcome];
      return (
        <button
          key={outcome}
          type="button"
          data-tone={tone}
          title={explanation}
          onClick={() => openFigure(word, { ...period, outcome })}
        >
          <span className="outcome-fill" data-outcome={outcome} />
          <Icon />
          {word} <strong>{count(number)}</strong>
        </button>
      );
    })}
  </div>
);
