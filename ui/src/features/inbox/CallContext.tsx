import { ArrowUpRight, PanelRight } from "lucide-react";
import type { CallView, PendingCall } from "../../backend/types";
import { submittedWords } from "../../calls/explanations";
import { Button, IconButton } from "../../kit/Button";
import { Fold } from "../../kit/Fold";
import { readableName, shortened } from "../../kit/text/format";
import { Revealed } from "../../kit/text/Revealed";
import { revealInline } from "../../kit/text/reveal";
import { inspect, showInChat } from "../navigation/navigation";
import { useRunOf, useTurn } from "./useTurn";
import "./call-context.css";

/** A longer message would push the arguments out of sight. */
const SHOWN_LENGTH = 240;

/** People write these without knowing it: a space that does not break, and the sign that colours an emoji. */
const IN_PROSE = "\u00A0\uFE0F";

const startOf = (text: string) => shortened(text, SHOWN_LENGTH);
const endOf = (text: string) => (text.length > SHOWN_LENGTH ? `…${text.slice(-SHOWN_LENGTH)}` : text);
const oneLine = (text: string) => revealInline(text.replace(/\s+/g, " "));

export const showCallInChat = ({ session, turn, id }: CallView) =>
  showInChat(session, { turn, call: id, part: "call", quote: null });

/** Leads from a card to its chat and to the inspector. */
export function CallLinks({ call, title }: PendingCall) {
  return (
    <>
      <Button
        look="quiet"
        icon={ArrowUpRight}
        className="open-chat"
        aria-label="Open chat"
        title={`Open chat: ${title}`}
        onClick={() => showCallInChat(call)}
      >
        <span>Open chat</span>
      </Button>
      <IconButton
        label="Inspect this call"
        icon={PanelRight}
        onClick={() => inspect({ type: "call", call: call.id })}
      />
    </>
  );
}

/** Says on one line what led to a call. */
export function RequestLine({ call: { caller }, message }: PendingCall) {
  return (
    <span className="request-line truncate muted">
      {caller.type === "person" ? submittedWords(caller.by) : oneLine(message.slice(0, 200))}
    </span>
  );
}

/** Shows what led to the call: the user's message and the agent's reason, or the person who made it by hand. */
export function CallContext({ call, agent, message }: PendingCall) {
  const { caller, stated_reason } = call;
  return (
    <div className="request">
      {caller.type === "person" ? <p>{submittedWords(caller.by)}</p> : <Message call={call} message={message} />}
      {stated_reason && (
        <p className="request-reason muted">
          {`${readableName(agent)} says, unchecked: `}
          <i>{oneLine(startOf(stated_reason))}</i>
        </p>
      )}
    </div>
  );
}

function Message({ call, message }: Pick<PendingCall, "call" | "message">) {
  const isLong = message.length > SHOWN_LENGTH;
  // The agent's previous reply is shown too, because a "yes" means nothing without its question.
  const before = useTurn(call.session, call.turn - 1)
    ?.steps.at(-1)
    ?.text.trim();
  const run = useRunOf(call);
  return (
    <>
      {before && <p className="muted">The agent had said: {oneLine(endOf(before))}</p>}
      <blockquote>
        <span className="muted">{`To ${readableName(call.agents[0] ?? "")}: `}</span>
        <Revealed text={startOf(message.replace(/[\n\r\t ]+/g, " "))} allowed={IN_PROSE} />
      </blockquote>
      {isLong && (
        <Fold summary="The whole message">
          <Revealed text={message} allowed={"\n\r\t"} />
        </Fold>
      )}
      {run && (
        <p className="request-task muted">
          {`${readableName(run.agent)} was given the task: `}
          {oneLine(startOf(run.message))}
        </p>
      )}
    </>
  );
}
