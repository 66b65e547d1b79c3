import type { DuplicateView, SessionId } from "../../backend/types";
import { Amount, amountBesideTitle } from "../../calls/Amount";
import { Briefing } from "../../calls/Briefing";
import { type Briefed, briefingRows } from "../../calls/briefingRows";
import { Precheck } from "../../calls/Precheck";
import { Revealed } from "../../kit/text/Revealed";
import { Findings } from "./Findings";

type Props = {
  briefed: Briefed;
  duplicate: DuplicateView | null;
  session: SessionId;
  /** What is shown is of an earlier state of the form. */
  isOutdated: boolean;
};

/** Shows the sentence, the flags and the records that a call would have with a person's edit. */
export function EditResult({ briefed, duplicate, session, isOutdated }: Props) {
  const { briefing, precheck } = briefed;
  // The form shows every plain value already.
  const rows = briefingRows(briefed).filter(
    (it) => ["record", "no_record"].includes(it.content.type) || it.notes.length > 0,
  );
  return (
    <section className="edit-result stack" aria-label="With your edit" aria-busy={isOutdated}>
      {(briefing.title !== null || briefing.amount) && (
        <div className="question-title">
          <h3>
            <span className="muted">With your edit: </span>
            <Revealed text={briefing.title ?? ""} />
          </h3>
          <Amount amount={amountBesideTitle(briefing)} />
        </div>
      )}
      <Findings briefed={briefed} duplicate={duplicate} session={session} />
      <Briefing rows={rows} />
      {precheck && (
        <Precheck {...precheck} title={precheck.is_diff ? "The change with your edit" : "Precheck of your edit"} />
      )}
    </section>
  );
}
