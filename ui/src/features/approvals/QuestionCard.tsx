import { type ReactNode, useId, useRef } from "react";
import type { CallView, Question } from "../../backend/types";
import { isSubmitted, wasSent } from "../../calls/explanations";
import { warningsOf } from "../../calls/flags";
import { OUTCOMES } from "../../calls/outcomes";
import { NoteFolded, useFoldedLines } from "../../kit/Diff";
import { ApprovalChoices } from "./ApprovalChoices";
import { CardHeader } from "./CardHeader";
import { Evidence } from "./Evidence";
import { Findings } from "./Findings";
import { NoteForm } from "./NoteForm";
import { UnknownOutcomeChoices } from "./UnknownOutcomeChoices";
import { useUnfinished } from "./unfinished";
import { useDecision } from "./useDecision";
import "./question-card.css";

type Props = {
  call: CallView;
  /** This shows what led to the call, on pages that do not show the chat. */
  context?: ReactNode;
  /** These buttons are shown in the card's header. */
  links?: ReactNode;
  /** If this is set, keys can decide the call while the card has the focus. */
  shortcuts?: boolean;
  /** While this is set, the card takes no approval. The page says why. */
  held?: boolean;
  onDecided?: () => void;
};

/** Shows the question that waits about a call, if there is one. A new question gets a new card, with fresh state. */
export function QuestionCard(props: Props) {
  const { question } = props.call;
  return question && <Card key={question.asked} {...props} question={question} />;
}

function Card({ call, question, context, links, shortcuts = false, held = false, onDecided }: Props & { question: Question }) {
  const titleId = useId();
  const card = useRef<HTMLElement>(null);
  const { anyFolded, noteFolded } = useFoldedLines();
  const deciding = useDecision(call, question, held || anyFolded, onDecided);
  const unknown = call.outcome === "outcome_unknown";
  const flagged = warningsOf(call).length > 0;
  const tone = flagged ? "bad" : OUTCOMES[call.outcome].tone;
  const isEditing = useUnfinished(question.asked)?.step === "edit";

  return (
    <article ref={card} className="question card" data-tone={tone} tabIndex={-1} aria-labelledby={titleId}>
      <CardHeader call={call} question={question} flagged={flagged} titleId={titleId} links={links} />
      <NoteFolded value={noteFolded}>
        <div className="question-body stack">
          <Findings
            briefed={call}
            onlyFlags={wasSent(call)}
            duplicate={question.duplicate}
            review={call.review}
            session={call.session}
          />
          {/* What led to a call no longer matters once it has been sent. */}
          {!wasSent(call) && context}
          {/* An edit's form shows every argument, and its preview shows the records that then apply. */}
          {!isEditing && <Evidence call={call} question={question} />}
          {unknown && <NoteForm call={call} />}
        </div>
        <footer className="stack">
          {unknown ? (
            <UnknownOutcomeChoices
              deciding={deciding}
              canResend={question.can_approve}
              isFirstOnRecord={!wasSent(call)}
              isModelTold={!isSubmitted(call)}
              card={card}
              shortcuts={shortcuts}
            />
          ) : (
            <ApprovalChoices
              call={call}
              asked={question.asked}
              deciding={deciding}
              flagged={flagged}
              card={card}
              shortcuts={shortcuts}
            />
          )}
        </footer>
      </NoteFolded>
    </article>
  );
}
