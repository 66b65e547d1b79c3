import { keepPreviousData, queryOptions, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { backend } from "../../backend/methods";
import { Button } from "../../kit/Button";
import { Loaded } from "../../kit/Placeholder";
import { usePageShortcuts } from "../../kit/shortcuts";
import { KEYS } from "../navigation/keys";
import { isAboutChat, openSession, useNavigation } from "../navigation/navigation";
import { byDay } from "./byDay";
import { SessionRow } from "./SessionRow";
import "./sessions.css";

const PAGE = 40;

/** Reads one more session than is shown, so that the key for the next chat can open it from the end of the list. */
export const sessionsQuery = (limit = PAGE) =>
  queryOptions({
    queryKey: ["log", "sessions", limit],
    queryFn: async () => (await backend.sessions({ offset: 0, limit: limit + 1 })).items,
  });

export function SessionList() {
  const [limit, setLimit] = useState(PAGE);
  const query = useQuery({ ...sessionsQuery(limit), placeholderData: keepPreviousData });

  /** Opens the next or the previous chat. From a page that is not a chat, both directions open the newest. */
  const move = (by: 1 | -1) => () => {
    const { page, session } = useNavigation.getState();
    const sessions = query.data ?? [];
    const at = isAboutChat(page) ? sessions.findIndex((it) => it.id === session) : -1;
    const position = at < 0 ? 0 : at + by;
    const next = sessions[position];
    if (position === limit) setLimit(limit + PAGE);
    if (next) openSession(next.id);
  };
  usePageShortcuts({ [KEYS.nextChat]: move(1), [KEYS.previousChat]: move(-1) });

  return (
    <div className="sessions">
      <Loaded query={query}>
        {(sessions) => (
          <>
            {sessions.length === 0 && <p className="sessions-heading muted">Your chats will be listed here.</p>}
            {byDay(sessions.slice(0, limit), new Date()).map(([day, group]) => (
              <section key={day}>
                <h2 className="sessions-heading eyebrow">{day}</h2>
                <ul className="plain-list">
                  {group.map((session) => (
                    <SessionRow key={session.id} {...session} />
                  ))}
                </ul>
              </section>
            ))}
            {sessions.length > limit && (
              <Button look="quiet" onClick={() => setLimit(limit + PAGE)}>
                Show older chats
              </Button>
            )}
          </>
        )}
      </Loaded>
    </div>
  );
}
