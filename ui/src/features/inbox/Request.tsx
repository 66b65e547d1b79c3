import { ArrowUpRight, PanelRight } from "lucide-react";
import type { CallView, PendingCall } from "../../backend/types";
import { Button, IconButton } from "../../kit/Button";
import { Fold } from "../../kit/Fold";
import { moment, readableName } from "../../kit/text/format";
import { Revealed } from "../../kit/text/Revealed";
import { revealInline } from "../../kit/text/reveal";
import { inspect, showSpot } from "../navigation/navigation";
import { useRunOf, useTurn } from "./useTurn";
import "./request.css";

/** A longer message would push the arguments out of sight. */
const SHOWN_LENGTH = 400;

export const showInChat = ({ session, turn, id }: CallView) =>
  showSpot(session, { turn, call: id, part: "call", quote: null });

/** Shows the user's message that led to the call. */
export function Request({ call, title, agent, message }: PendingCall) {
  const isLong = message.length > SHOWN_LENGTH;
  // The agent's previous reply is shown too, because a "yes" means nothing without its question.
  const before = useTurn(call.session, call.turn - 1)
    ?.steps.at(-1)
    ?.text.trim();
  const run = useRunOf(call);
  return (
    <div className="request">
      <div className="row">
        <span className="eyebrow truncate">
          To {readableName(call.agents[0] ?? agent)}
          {call.question && ` · ${moment(call.question.at)}`}
        </span>
        <Button look="quiet" className="push" icon={ArrowUpRight} title={title} onClick={() => showInChat(call)}>
          Open chat
        </Button>
        <IconButton
          label="Inspect this call"
          icon={PanelRight}
          onClick={() => inspect({ type: "call", call: call.id })}
        />
      </div>
      {before && (
        <p className="request-before muted">
          The agent had said:{" "}
          {revealInline(
            `${before.length > SHOWN_LENGTH ? "…" : ""}${before.slice(-SHOWN_LENGTH)}`.replace(/\s+/g, " "),
          )}
        </p>
      )}
      <blockquote>{isLong ? `${message.slice(0, SHOWN_LENGTH)}…` : message}</blockquote>
      {isLong && (
        <Fold summary="The whole message">
          <Revealed text={message} allowed={"\n\r\t"} />
        </Fold>
      )}
      {run && (
        <p className="request-task muted">
          {`${readableName(run.agent)} was given the task: `}
          {revealInline(
            `${run.message.slice(0, SHOWN_LENGTH)}${run.message.length > SHOWN_LENGTH ? "…" : ""}`.replace(/\s+/g, " "),
          )}
        </p>
      )}
    </div>
  );
}
