import { RotateCw, X } from "lucide-react";
import { rereadLog } from "../../backend/cache";
import { backend } from "../../backend/methods";
import type { FailedTurn } from "../../backend/types";
import { useAction } from "../../backend/useAction";
import { Age } from "../../calls/Age";
import { Button, IconButton } from "../../kit/Button";
import { FieldError } from "../../kit/Field";
import { readableName } from "../../kit/text/format";
import { Revealed } from "../../kit/text/Revealed";
import { openSession } from "../navigation/navigation";

export const STEP_LIMIT = "It has used all the model requests that it may make for one message.";

export function FailedTurnRow({ session, title, agent, at, error }: FailedTurn) {
  const action = useAction();
  // Trying again would hit the same limit. The chat offers what does help.
  const canRetry = error !== null && error.code !== "limit";
  const dismiss = () => action.run(() => backend.dismissFailure(session).then(() => rereadLog(session)));

  return (
    <li className="row">
      <div className="list-text">
        <strong>
          <Revealed text={title} />
        </strong>{" "}
        <small className="muted">
          {readableName(agent)} · <Age at={at} />
        </small>
        <p>{error?.message ?? STEP_LIMIT}</p>
        <FieldError>{action.error?.message}</FieldError>
      </div>
      <Button look="quiet" aria-label={`Open chat: ${title}`} onClick={() => openSession(session)}>
        Open chat
      </Button>
      {canRetry && (
        <Button
          icon={RotateCw}
          aria-label={`Try again: ${title}`}
          busy={action.busy}
          onClick={() => action.run(() => backend.resume(session))}
        >
          Try again
        </Button>
      )}
      <IconButton label={`Dismiss: ${title}`} icon={X} onClick={dismiss} />
    </li>
  );
}
