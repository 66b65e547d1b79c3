import { useEffect, useRef } from "react";
import { backend } from "../../backend/methods";
import type { SessionId } from "../../backend/types";
import { useAction } from "../../backend/useAction";
import { Button } from "../../kit/Button";
import { ErrorCallout } from "../../kit/Callout";
import { TextBlock } from "../../kit/TextBlock";
import { CallWithDelegate } from "../conversation/Replies";
import { TurnEnding } from "../conversation/TurnEnding";
import { useTranscript } from "../transcript/useTranscript";
import "./last-call.css";

/** Shows the playground's newest call, if it was to this tool. */
export function LastCall({ session, tool }: { session: SessionId; tool: string }) {
  const { data, isError } = useTranscript(session);
  const place = useRef<HTMLElement>(null);
  const { run, error } = useAction();
  const turn = isError ? undefined : data?.turns.at(-1);
  const call = turn?.steps[0]?.calls[0];

  const asked = call?.question?.asked;
  useEffect(() => {
    if (asked) place.current?.scrollIntoView({ block: "start" });
  }, [asked]);

  if (turn?.script?.type !== "call" || turn.script.tool !== tool) return null;
  return (
    <section ref={place} className="turn last-call" aria-label="The last call">
      {call && <CallWithDelegate call={call} />}
      {call?.detail && !call.question && <TextBlock title="What a model would be told" text={call.detail} />}
      {turn.status === "running" ? (
        <div>
          <Button busy={turn.stopping} onClick={() => run(() => backend.stop(session))}>
            Stop
          </Button>
        </div>
      ) : (
        <TurnEnding session={session} turn={turn} latest />
      )}
      <ErrorCallout error={error} />
    </section>
  );
}
