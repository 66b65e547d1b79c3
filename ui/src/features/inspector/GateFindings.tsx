import type { ReactNode } from "react";
import type { CallView } from "../../backend/types";
import { Amount, amountBesideTitle } from "../../calls/Amount";
import { Briefing } from "../../calls/Briefing";
import { factRow } from "../../calls/briefingRows";
import { CallNotes } from "../../calls/CallNotes";
import { CheckList } from "../../calls/CheckList";
import { reviewWords } from "../../calls/explanations";
import { Revealed } from "../../kit/text/Revealed";

const Part = ({ title, children }: { title: string; children: ReactNode }) => (
  <section className="gate-finding stack">
    <h3 className="eyebrow">{title}</h3>
    {children}
  </section>
);

/** Shows what the gate found out about a call, and what people noted. */
export function GateFindings({ call: { briefing, review, notes } }: { call: CallView }) {
  const amount = amountBesideTitle(briefing);
  return (
    <>
      {amount && (
        <Part title="Amount">
          <Amount amount={amount} />
        </Part>
      )}
      {briefing.checks.length > 0 && (
        <Part title="Checks and limits">
          <CheckList checks={briefing.checks} />
        </Part>
      )}
      {briefing.facts.length > 0 && (
        <Part title="Facts">
          <Briefing rows={briefing.facts.map(factRow)} />
        </Part>
      )}
      {review && (
        <Part title="Review">
          <Revealed text={reviewWords(review)} allowed={"\n"} />
        </Part>
      )}
      {notes.length > 0 && (
        <Part title="Notes">
          <CallNotes notes={notes} />
        </Part>
      )}
    </>
  );
}
