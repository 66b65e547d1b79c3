import { useState } from "react";
import type { Ledger, Money } from "../../backend/types";
import { Button } from "../../kit/Button";
import { Callout } from "../../kit/Callout";
import { count, day, plural } from "../../kit/text/format";
import { Revealed } from "../../kit/text/Revealed";
import "../../kit/table.css";

const FIRST_DAYS = 5;
const MORE_DAYS = 31;

/** Shows the totals of all that the filter lets through: a row for each day, and a column for each currency. */
export function Totals({ ledger, onPickDay }: { ledger: Ledger; onPickDay: (day: string) => void }) {
  const [shown, setShown] = useState(FIRST_DAYS);
  const { days, totals } = ledger;
  const inDoubt = days.reduce((sum, it) => sum + it.in_doubt, 0);

  const figures = (actions: number, doubted: number, sums: Money[]) => (
    <>
      <td className="figure">{count(actions - doubted)}</td>
      {totals.map(({ currency }) => (
        <td key={currency} className="figure">
          <Revealed text={sums.find((it) => it.currency === currency)?.text ?? "–"} />
        </td>
      ))}
      {inDoubt > 0 && <td className="figure ledger-doubt">{doubted > 0 ? count(doubted) : "–"}</td>}
    </>
  );

  return (
    <>
      <div className="ledger-totals card">
        <table className="table" aria-label="Totals">
          <thead>
            <tr>
              <th>Day</th>
              <th className="figure">Ran</th>
              {totals.map(({ currency }) => (
                <th key={currency} className="figure">
                  <Revealed text={currency ?? "No currency"} />
                </th>
              ))}
              {inDoubt > 0 && <th className="figure">May have run</th>}
            </tr>
          </thead>
          <tbody>
            <tr className="ledger-sum">
              <th scope="row">Total</th>
              {figures(ledger.count, inDoubt, totals)}
            </tr>
            {days.slice(0, shown).map((it) => (
              <tr key={it.day}>
                <th scope="row">
                  <button
                    type="button"
                    className="text-link"
                    title="Show only this day"
                    onClick={() => onPickDay(it.day)}
                  >
                    {day(new Date(`${it.day}T12:00`).getTime())}
                  </button>
                </th>
                {figures(it.count, it.in_doubt, it.totals)}
              </tr>
            ))}
          </tbody>
        </table>
        {days.length > shown && (
          <Button look="quiet" onClick={() => setShown(shown + MORE_DAYS)}>
            Show earlier days
          </Button>
        )}
      </div>
      {ledger.rows.items.some((it) => it.amount === null) && (
        <p className="muted">
          A call with no amount adds to no sum. A tool's amount is set with its rules, under Tools.
        </p>
      )}
      {inDoubt > 0 && (
        <Callout
          tone="warn"
          title={`${plural(inDoubt, "call")} may have run, and ${inDoubt === 1 ? "is" : "are"} in no total`}
        >
          No clear answer came. Such an amount is marked “maybe” below.
        </Callout>
      )}
    </>
  );
}
