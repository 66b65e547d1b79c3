import type { CallView } from "../backend/types";

type Turn<Call> = { number: number; steps: { calls: Call[] }[] };

/** The gated calls that started in this turn or a later one. One that failed may still have had an effect. */
export const ranSince = <Call extends Pick<CallView, "warrant">>(turns: Turn<Call>[], first: number) =>
  turns
    .filter((turn) => turn.number >= first)
    .flatMap((turn) => turn.steps.flatMap((step) => step.calls))
    .filter(({ warrant }) => warrant !== null && warrant.type !== "free");
