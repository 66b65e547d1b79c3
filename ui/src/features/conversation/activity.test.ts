import { expect, test } from "vitest";
import type { StepView } from "../../backend/types";
import { activity, awaitedRetry } from "./activity";

const steps = (...calls: unknown[]) => ({ steps: [{ calls } as StepView] });
const ask = (agent: string, ...calls: unknown[]) => ({ outcome: "running", delegate: { agent, ...steps(...calls) } });
const failed = (code: string) => ({ agent: code, state: { type: "failed", error: { code }, retry_at: 1 } }) as StepView;

test("only the delegates that are at work are named", () => {
  const waiting = ask("coder", { outcome: "awaiting_approval", question: {} });
  expect(activity(steps(waiting, ask("chief", ask("reader")), ask("tester", { outcome: "running" })))).toBe(
    "Reader and Tester are working",
  );
  expect(activity(steps({ outcome: "running" }))).toBe("Waiting for the tool's answer");
});

test("a refused format is tried again without a word", () => {
  expect(awaitedRetry([failed("format_refused"), undefined])).toBeNull();
  expect(awaitedRetry([failed("format_refused"), failed("rate_limited")])?.agent).toBe("rate_limited");
});
