import type { CallView, StepView } from "../backend/types";

type Run<Call> = { steps: { calls: Call[] }[] };

/** The calls of a turn or of a delegate, each followed by those of the delegate that it asked. */
export function allCalls<Call extends { delegate?: Run<Call> | null }>({ steps }: Run<Call>): Call[] {
  return steps
    .flatMap((step) => step.calls)
    .flatMap((call) => [call, ...(call.delegate ? allCalls(call.delegate) : [])]);
}

/** Its steps and those of its delegates at any depth, oldest first. */
export const allSteps = (run: { steps: StepView[] }) =>
  [...run.steps, ...allCalls(run).flatMap((call) => call.delegate?.steps ?? [])].sort((a, b) => a.request - b.request);

/** The delegates that have a task and have not answered yet, at any depth. */
export const openRuns = (run: { steps: StepView[] }) =>
  allCalls(run).flatMap(({ outcome, delegate }) => (delegate && outcome === "running" ? [delegate] : []));

/** The agent that a call has passed the conversation to. */
export const handedTo = ({ card, outcome }: CallView) =>
  card?.kind === "handoff" && outcome === "executed" ? card.target : null;
