import { backend } from "../../backend/methods";
import type { DuplicateView } from "../../backend/types";
import { useAction } from "../../backend/useAction";
import { moment } from "../../kit/text/format";
import { Revealed } from "../../kit/text/Revealed";
import { openAudit, showInChat } from "../navigation/navigation";

function describeLocation({ same_reply, title, session }: DuplicateView, here: string) {
  if (same_reply) return "earlier in this reply";
  if (session === here) return "in this chat";
  return title === null ? "in a chat that has been deleted" : `in “${title}”`;
}

/** Names the earlier call that a waiting call repeats, and links to it. */
export function DuplicateLink({ duplicate, session }: { duplicate: DuplicateView; session: string }) {
  const { run, error } = useAction();
  const deleted = duplicate.title === null;

  async function visit() {
    if (deleted) return openAudit(duplicate.call);
    const { call } = await backend.callDetail(duplicate.call);
    showInChat(call.session, { turn: call.turn, call: call.id, part: "call", quote: null });
  }

  return (
    <span className="muted">
      <Revealed text={`${moment(duplicate.at)}, ${describeLocation(duplicate, session)}`} />{" "}
      <button type="button" className="text-link" onClick={() => run(visit)}>
        {deleted ? "Find in the audit log" : "Show that call"}
      </button>{" "}
      {error?.message}
    </span>
  );
}
