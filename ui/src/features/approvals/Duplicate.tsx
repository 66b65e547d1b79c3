import { ArrowUpRight, type LucideIcon } from "lucide-react";
import { backend } from "../../backend/methods";
import type { DuplicateView } from "../../backend/types";
import { useAction } from "../../backend/useAction";
import { Button } from "../../kit/Button";
import { Callout } from "../../kit/Callout";
import { moment } from "../../kit/text/format";
import type { Tone } from "../../kit/tone";
import { openAudit, showInChat } from "../navigation/navigation";

function describeLocation({ same_reply, title, session }: DuplicateView, here: string) {
  if (same_reply) return "earlier in this reply";
  if (session === here) return "in this chat";
  return title === null ? "in a chat that has been deleted" : `in “${title}”`;
}

type Props = { duplicate: DuplicateView; says: string; tone: Tone; icon: LucideIcon; session: string };

/** Names the earlier call that a waiting call repeats, and links to it. */
export function Duplicate({ duplicate, says, tone, icon, session }: Props) {
  const { run, error } = useAction();
  const deleted = duplicate.title === null;

  async function visit() {
    if (deleted) return openAudit(duplicate.call);
    const { call } = await backend.callDetail(duplicate.call);
    showInChat(call.session, { turn: call.turn, call: call.id, part: "call", quote: null });
  }

  const link = (
    <Button icon={ArrowUpRight} onClick={() => run(visit)}>
      {deleted ? "Find in the audit log" : "Show that call"}
    </Button>
  );
  return (
    <Callout tone={tone} icon={icon} title={says} actions={link}>
      {moment(duplicate.at)}, {describeLocation(duplicate, session)}
      {error && <p>{error.message}</p>}
    </Callout>
  );
}
