import { Flag } from "lucide-react";
import { type ReactNode, useId, useRef } from "react";
import type { CallView, Question } from "../../backend/types";
import { AgentChain } from "../../calls/AgentChain";
import { isSubmitted, wasSent } from "../../calls/explanations";
import { FlagBadge } from "../../calls/FlagBadge";
import { warningsOf } from "../../calls/flags";
import { OUTCOMES } from "../../calls/outcomes";
import { ToolName } from "../../calls/ToolName";
import { NoteFolded, useFoldedLines } from "../../kit/Diff";
import { Revealed } from "../../kit/text/Revealed";
import { ApprovalChoices } from "./ApprovalChoices";
import { Evidence } from "./Evidence";
import { UnknownOutcomeChoices } from "./UnknownOutcomeChoices";
import { useDecision } from "./useDecision";
import "./question-card.css";

type Props = {
  call: CallView;
  /** This shows what led to the call, on pages that do not show the chat. */
  context?: ReactNode;
  /** If this is set, keys can decide the call while the card has the focus. */
  shortcuts?: boolean;
  onDecided?: () => void;
};

/** Shows the question that waits about a call, if there is one. A new question gets a new card, with fresh state. */
export function QuestionCard(props: Props) {
  const { question } = props.call;
  return question && <Card key={question.asked} {...props} question={question} />;
}

function Card({ call, question, context, shortcuts = false, onDecided }: Props & { question: Question }) {
  const titleId = useId();
  const card = useRef<HTMLElement>(null);
  const { anyFolded, noteFolded } = useFoldedLines();
  const deciding = useDecision(call, question, anyFolded, onDecided);
  const unknown = call.outcome === "outcome_unknown";
  const whyUnknown = wasSent(call) ? "It started, and no clear answer came." : "It may have run since the backup.";
  const warnings = warningsOf(call);
  const flagged = warnings.length > 0;
  const isAskedAgain = !unknown && call.decided !== null;
  const { icon: Icon, tone } = flagged ? { icon: Flag, tone: "bad" } : OUTCOMES[call.outcome];

  return (
    <article ref={card} className="question card" data-tone={tone} tabIndex={-1} aria-labelledby={titleId}>
      <header>
        <Icon />
        <div>
          <div id={titleId} className="question-title row">
            <h2>
              {unknown ? "Did " : "Approve "}
              <ToolName name={call.tool} />
              {unknown ? " happen?" : "?"}
            </h2>
            {[...new Set(warnings.map((flag) => flag.kind))].map((kind) => (
              <FlagBadge key={kind} flags={warnings.filter((flag) => flag.kind === kind)} />
            ))}
          </div>
          <AgentChain agents={call.agents} />
          {isAskedAgain && (
            <p role="status">
              <strong>It has not run.</strong> Something changed after you were asked, so it needs a new decision.
            </p>
          )}
          <p className="muted">
            {unknown ? (
              `${whyUnknown} Check the system that it acts on before you choose.`
            ) : (
              <Revealed text={call.card?.description ?? ""} allowed={"\n"} />
            )}
          </p>
        </div>
      </header>
      <NoteFolded value={noteFolded}>
        <div className="question-body stack">
          {context}
          <Evidence call={call} question={question} />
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
