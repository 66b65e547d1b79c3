import type { CallView } from "../backend/types";
import { allCalls } from "../team/walk";

type Run<Call> = { steps: { calls: Call[] }[] };
type Turn<Call> = Run<Call> & { number: number };

/** The gated calls that started in this turn or a later one. One that failed may still have had an effect. */
export const ranSince = <Call extends Pick<CallView, "warrant"> & { delegate?: Run<Call> | null }>(
  turns: Turn<Call>[],
  first: number,
) =>
  turns
    .filter((turn) => turn.number >= first)
    .flatMap((turn) => allCalls<Call>(turn))
    .filter(({ warrant }) => warrant !== null && warrant.type !== "free");
