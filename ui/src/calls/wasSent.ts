import type { CallView } from "../backend/types";

/** Whether its start is on record. A call that was open in a restored backup is in doubt without one. */
export const wasSent = ({ outcome, warrant }: Pick<CallView, "outcome" | "warrant">) =>
  outcome === "outcome_unknown" && warrant !== null;
