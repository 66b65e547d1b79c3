import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { backend } from "../backend/commands";
import type { SessionId } from "../backend/types";
import { useTranscript } from "../conversation/useTranscript";

/** Reading it folds the whole session, so it follows the last turn's state and not each event. */
export function useModelContext(session: SessionId) {
  const turn = useTranscript(session).data?.turns.at(-1);
  const state = turn && [turn.number, turn.status, turn.steps.length, turn.checkpoints.length];
  return useQuery({
    queryKey: ["config", "context", session, state],
    queryFn: () => backend.modelContext(session),
    enabled: !!turn,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
}
