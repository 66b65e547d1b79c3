import { useQuery } from "@tanstack/react-query";
import { backend } from "../../backend/commands";
import type { SessionId } from "../../backend/types";
import { allCalls } from "../../calls/walk";

/** With only its last steps, if it is long. */
export const useTurn = (session: SessionId, turn: number) =>
  useQuery({
    queryKey: ["log", "turn", session, turn],
    queryFn: () => backend.sessionScreenful(session, { type: "one", turn }),
    enabled: turn > 0,
    gcTime: 0,
  }).data?.turns[0];

type Placed = { id: string; session: SessionId; turn: number };

const useCallsBeside = ({ session, turn }: Placed) => allCalls(useTurn(session, turn) ?? { steps: [] });

/** A call as it is now. */
export const useCallNow = (call: Placed) => useCallsBeside(call).find((it) => it.id === call.id);

/** The delegate's work in which a call was made, if it was made in one. */
export const useRunOf = (call: Placed) =>
  useCallsBeside(call).find((it) => it.delegate?.steps.some((step) => step.calls.some(({ id }) => id === call.id)))
    ?.delegate;
