import { ArrowUpRight, PanelRight } from "lucide-react";
import type { CallView, PendingCall } from "../../backend/types";
import { submittedWords } from "../../calls/explanations";
import { Button, IconButton } from "../../kit/Button";
import { Fold } from "../../kit/Fold";
import { moment, readableName } from "../../kit/text/format";
import { Revealed } from "../../kit/text/Revealed";
import { revealInline } from "../../kit/text/reveal";
import { inspect, showInChat } from "../navigation/navigation";
import { useRunOf, useTurn } from "./useTurn";
import "./call-context.css";

/** A longer message would push the arguments out of sight. */
const SHOWN_LENGTH = 400;

const startOf = (text: string) => (text.length > SHOWN_LENGTH ? `${text.slice(0, SHOWN_LENGTH)}…` : text);
const endOf = (text: string) => (text.length > SHOWN_LENGTH ? `…${text.slice(-SHOWN_LENGTH)}` : text);
const oneLine = (text: string) => revealInline(text.replace(/\s+/g, " "));

export const showCallInChat = ({ session, turn, id }: CallView) =>
  showInChat(session, { turn, call: id, part: "call", quote: null });

/** Shows what led to the call: the user's message, or the person who made it by hand. */
export function CallContext({ call, title, agent, message }: PendingCall) {
  const { caller } = call;
  return (
    <div className="request">
      <div className="row">
        <span className="eyebrow truncate">
          {caller.type === "model" && "To "}
          {readableName(call.agents[0] ?? agent)}
          {call.question && ` · ${moment(call.question.at)}`}
        </span>
        <Button look="quiet" className="push" icon={ArrowUpRight} title={title} onClick={() => showCallInChat(call)}>
          Open chat
        </Button>
        <IconButton
          label="Inspect this call"
          icon={PanelRight}
          onClick={() => inspect({ type: "call", call: call.id })}
        />
      </div>
      {caller.type === "person" ? <p>{submittedWords(caller.by)}</p> : <Message call={call} message={message} />}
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
      {before && <p className="request-before muted">The agent had said: {oneLine(endOf(before))}</p>}
      <blockquote>{startOf(message)}</blockquote>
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
