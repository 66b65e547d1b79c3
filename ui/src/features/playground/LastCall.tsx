import { useEffect, useRef } from "react";
import { backend } from "../../backend/methods";
import type { SessionId, TurnView } from "../../backend/types";
import { useAction } from "../../backend/useAction";
import { Button } from "../../kit/Button";
import { Callout, ErrorCallout } from "../../kit/Callout";
import { TextBlock } from "../../kit/TextBlock";
import { plural } from "../../kit/text/format";
import { CallWithDelegate } from "../conversation/Replies";
import { TurnEnding } from "../conversation/TurnEnding";
import { openPage } from "../navigation/navigation";
import { useTranscript } from "../transcript/useTranscript";
import "./last-call.css";

/** In a chat from before calls could be submitted, each is the first reply of a script. */
const callsOf = (turn: TurnView) => (turn.script?.type === "call" ? (turn.steps[0]?.calls ?? []) : turn.submitted);

/** Shows the newest call to this tool, if the playground's last turn has one. */
export function LastCall({ session, tool }: { session: SessionId; tool: string }) {
  const { data, isError } = useTranscript(session);
  const place = useRef<HTMLElement>(null);
  const { run, error } = useAction();
  const turn = isError ? undefined : data?.turns.at(-1);
  const calls = turn ? callsOf(turn) : [];
  const call = calls.findLast((it) => it.tool === tool);
  const othersWaiting = calls.filter((it) => it !== call && it.question).length;

  const asked = call?.question?.asked;
  useEffect(() => {
    if (asked) place.current?.scrollIntoView({ block: "start" });
  }, [asked]);

  if (!turn || !call) return null;
  return (
    <section ref={place} className="turn last-call" aria-label="The last call">
      <CallWithDelegate key={call.id} call={call} />
      {call.detail && !call.question && <TextBlock title="What a model would be told" text={call.detail} />}
      {turn.status === "running" ? (
        <div>
          <Button busy={turn.stopping} onClick={() => run(() => backend.stop(session))}>
            Stop
          </Button>
        </div>
      ) : (
        <TurnEnding session={session} turn={turn} latest />
      )}
      {othersWaiting > 0 && (
        <Callout
          title={`${plural(othersWaiting, "other call")} from the playground still ${othersWaiting === 1 ? "waits" : "wait"}`}
          actions={<Button onClick={() => openPage("approvals")}>Open Approvals</Button>}
        >
          A new call does not cancel an earlier one.
        </Callout>
      )}
      <ErrorCallout error={error} />
    </section>
  );
}
