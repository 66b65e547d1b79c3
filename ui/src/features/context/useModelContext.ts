import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { backend } from "../../backend/commands";
import type { SessionId } from "../../backend/types";
import { useTranscript } from "../transcript/useTranscript";

/** It follows the last turn's state, and not each event. */
function useContextRead(session: SessionId, read: "contextGauge" | "modelContext") {
  const turn = useTranscript(session).data?.turns.at(-1);
  const state = turn && [turn.number, turn.status, turn.steps.length, turn.checkpoints.length];
  return useQuery({
    queryKey: ["config", read, session, state],
    queryFn: () => backend[read](session),
    enabled: !!turn,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
}

export const useModelContext = (session: SessionId) => useContextRead(session, "modelContext");

/** Without the texts, which can be megabytes. */
export const useContextGauge = (session: SessionId) => useContextRead(session, "contextGauge");
