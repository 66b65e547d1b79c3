import { useQuery } from "@tanstack/react-query";
import { ofSessionPage } from "../../backend/cache";
import { backend } from "../../backend/methods";
import type { SessionId } from "../../backend/types";
import { allCalls } from "../../calls/walk";

/** Reads one turn. A long turn comes with only its last steps. */
export const useTurn = (session: SessionId, turn: number) =>
  useQuery({
    queryKey: ["log", "turn", session, turn],
    queryFn: () => backend.screenful(session, { type: "one", turn }),
    meta: ofSessionPage(session),
    enabled: turn > 0,
    gcTime: 0,
  }).data?.turns[0];

type Placed = { id: string; session: SessionId; turn: number };

const useCallsBeside = ({ session, turn }: Placed) => allCalls(useTurn(session, turn) ?? { steps: [] });

/** Returns the current state of a call. */
export const useCallNow = (call: Placed) => useCallsBeside(call).find((it) => it.id === call.id);

/** Returns the delegate's run in which a call was made, if a delegate made it. */
export function useRunOf(call: Placed) {
  const runs = useCallsBeside(call).flatMap((it) => it.delegate ?? []);
  return runs.find((run) => run.steps.some((step) => step.calls.some(({ id }) => id === call.id)));
}
