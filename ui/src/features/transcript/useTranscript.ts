import { queryOptions, useQuery } from "@tanstack/react-query";
import { cache, ofSessionPage, rereadLog } from "../../backend/cache";
import { backend } from "../../backend/methods";
import type { SessionId, SessionPage, TurnView } from "../../backend/types";
import { mergeTurns, withEarlierSteps } from "./mergeTurns";

const UNREAD = -1;

const keyOf = (session: SessionId) => ["log", "transcript", session];
const known = (session: SessionId) => cache.getQueryData<SessionPage>(keyOf(session));

async function readChanges(session: SessionId): Promise<SessionPage> {
  const head = known(session)?.head ?? UNREAD;
  const page = await backend.screenful(session, head === UNREAD ? { type: "latest" } : { type: "since", head });
  return { ...page, turns: mergeTurns(known(session)?.turns ?? [], page.turns) };
}

/** This query holds the loaded turns of a session. After the first page, it reads only what has changed. */
export const transcriptQuery = (session: SessionId) =>
  queryOptions({
    queryKey: keyOf(session),
    queryFn: () => readChanges(session),
    structuralSharing: false,
    meta: ofSessionPage(session),
  });

export const useTranscript = (session: SessionId) => useQuery(transcriptQuery(session));

const changeTurns = (session: SessionId, change: (turns: TurnView[]) => TurnView[]) =>
  cache.setQueryData<SessionPage>(keyOf(session), (page) => page && { ...page, turns: change(page.turns) });

export async function loadTurnsBefore(session: SessionId, turn: number) {
  const { turns } = await backend.screenful(session, { type: "before", turn });
  changeTurns(session, (loaded) => mergeTurns(loaded, turns));
}

/** Loads a turn's steps back to the one at position `from`. */
export async function loadEarlierSteps(session: SessionId, number: number, from: number) {
  const whole = (await backend.page(session, { type: "one", turn: number })).turns[0];
  const start = whole?.steps[from];
  if (!start) return;
  const since = from > 0 ? start.request : 0;
  const earlier = {
    ...whole,
    steps_left_out: from,
    steps: whole.steps.slice(from),
    summary_requests: whole.summary_requests.filter((it) => it.request > since),
    checkpoints: whole.checkpoints.filter((it) => it.seq > since),
  };
  changeTurns(session, (turns) => turns.map((it) => (it.number === number ? withEarlierSteps(earlier, it) : it)));
}

/** Reads the open chats again from scratch. A new price changes what old turns cost, and no event reports that. */
export async function rereadTranscripts() {
  const queryKey = ["log", "transcript"];
  cache.removeQueries({ queryKey, type: "inactive" });
  await cache.cancelQueries({ queryKey });
  cache.setQueriesData<SessionPage>({ queryKey }, (page) => page && { ...page, head: UNREAD });
  await rereadLog();
}
