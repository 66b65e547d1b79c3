import { Inbox } from "lucide-react";
import { useState } from "react";
import { usePending } from "../../backend/queries";
import type { CallView } from "../../backend/types";
import { Flagged } from "../../calls/FlagBadge";
import { warningsOf } from "../../calls/flags";
import { PageBody, TitleBar } from "../../kit/Page";
import { Loaded, Placeholder } from "../../kit/Placeholder";
import { FailureNotice } from "./FailureNotice";
import { InboxFoot } from "./InboxFoot";
import { Queue } from "./Queue";
import "./inbox.css";

export default function InboxPage() {
  const pending = usePending();
  const [decided, setDecided] = useState<CallView | null>(null);
  const [watched, setWatched] = useState<CallView[]>([]);
  const waiting = pending.data ?? [];
  const flagged = waiting.filter(({ call }) => warningsOf(call).length > 0).length;

  const unwatch = (call: CallView) => setWatched((all) => all.filter((it) => it.id !== call.id));

  function onDecided(call: CallView) {
    setDecided(call);
    unwatch(call);
    setWatched((all) => [...all, call]);
  }

  return (
    <>
      <TitleBar title="Approvals">
        {waiting.length > 0 && <span className="muted">{waiting.length} waiting, oldest first</span>}
        {flagged > 0 && <Flagged>{`${flagged} flagged`}</Flagged>}
      </TitleBar>
      <PageBody>
        <Loaded query={pending}>
          {(calls) =>
            calls.length > 0 ? (
              <Queue calls={calls} decided={decided} onDecided={onDecided} />
            ) : (
              <Placeholder icon={Inbox} title="Nothing waits for you">
                <p>
                  When an agent asks for something that needs your approval, it waits here, whichever chat it is in.
                </p>
              </Placeholder>
            )
          }
        </Loaded>
      </PageBody>
      <div className="banners failure-notices">
        {watched.map((call) => (
          <FailureNotice
            key={call.id}
            decided={call}
            isLastOfTurn={call === watched.findLast((it) => it.session === call.session && it.turn === call.turn)}
            onEnd={() => unwatch(call)}
          />
        ))}
      </div>
      {(waiting.length > 0 || decided) && <InboxFoot decided={decided} showKeys={waiting.length > 0} />}
    </>
  );
}
