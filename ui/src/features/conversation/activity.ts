import type { StepView } from "../../backend/types";
import { allCalls, openRuns } from "../../calls/walk";
import { listed, readableName } from "../../kit/text/format";

/** These are tried again at once and in another way, so there is nothing to wait for. */
const QUIET = ["context_overflow", "format_refused"];

/** The first of these requests that waits to be tried again. */
export function awaitedRetry(requests: (StepView | undefined)[]) {
  for (const step of requests) {
    if (step?.state.type !== "failed") continue;
    const { error, retry_at } = step.state;
    if (retry_at !== null && !QUIET.includes(error.code)) return { agent: step.agent, error, at: retry_at };
  }
  return null;
}

/** What a running turn is doing. A delegate that only waits, for another or for a person, is not named. */
export function activity(turn: { steps: StepView[] }) {
  const working = openRuns(turn).filter(({ steps }) => {
    const unsettled = steps.at(-1)?.calls.filter((it) => it.question || it.outcome === "running") ?? [];
    return unsettled.length === 0 || unsettled.some((it) => !it.question && !it.delegate);
  });
  const names = new Set(working.map((it) => readableName(it.agent)));
  if (names.size > 0) return `${listed(names)} ${names.size === 1 ? "is" : "are"} working`;
  const running = allCalls(turn).some((call) => call.outcome === "running" && !call.delegate);
  return running ? "Waiting for the tool's answer" : "Working";
}
