import { Check, CircleX, Info } from "lucide-react";
import type { DuplicateView, ReviewView, SessionId } from "../../backend/types";
import type { Briefed } from "../../calls/briefingRows";
import { CheckList } from "../../calls/CheckList";
import { reviewWords } from "../../calls/explanations";
import { isWarning } from "../../calls/flags";
import { Fold } from "../../kit/Fold";
import { plural } from "../../kit/text/format";
import { Revealed } from "../../kit/text/Revealed";
import { DuplicateLink } from "./DuplicateLink";
import { findingLines } from "./findingLines";
import "./findings.css";

type Props = {
  briefed: Briefed;
  duplicate: DuplicateView | null;
  review?: ReviewView | null;
  session: SessionId;
  /** What holds is left out, where it would read as news of the outcome. */
  onlyFlags?: boolean;
};

/** Says whether anything is off: each flag, and then, quietly, what holds. */
export function Findings({ briefed, duplicate, review, session, onlyFlags }: Props) {
  const lines = findingLines(briefed);
  const holding = onlyFlags ? [] : briefed.briefing.checks.filter((it) => it.holds);
  const agrees = !onlyFlags && review?.answer.type === "agrees";
  if (lines.length === 0 && holding.length === 0 && !agrees) return null;
  return (
    <div className="findings">
      {lines.map(({ key, subject, flag }) => (
        <div key={key} className="finding" data-level={flag.level} role={isWarning(flag) ? "alert" : "status"}>
          {isWarning(flag) ? <CircleX /> : <Info />}
          <p>
            <strong>
              {subject && <Revealed text={`${subject}: `} />}
              <Revealed text={flag.says} />
            </strong>{" "}
            {flag.why && (
              <span className="muted">
                <Revealed text={flag.why} />{" "}
              </span>
            )}
            {flag.kind === "duplicate" && duplicate && <DuplicateLink duplicate={duplicate} session={session} />}
          </p>
        </div>
      ))}
      {holding.length > 0 && (
        <Fold
          summary={
            <>
              <Check />
              {plural(holding.length, "check holds", "checks hold")}
            </>
          }
        >
          <CheckList checks={holding} />
        </Fold>
      )}
      {agrees && (
        <p className="finding muted">
          <Check />
          <Revealed text={reviewWords(review)} />
        </p>
      )}
    </div>
  );
}
