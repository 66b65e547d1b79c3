import { expect, test } from "vitest";
import type { CheckpointView, StepView } from "../../backend/types";
import { isAnswered, timeline } from "./timeline";

const replied = (request: number, calls: unknown[] = []) =>
  ({ request, calls, state: { type: "replied", stop: { type: "finished" } } }) as StepView;
const failed = (request: number, code: string) => ({ request, state: { type: "failed", error: { code } } }) as StepView;
const checkpoint = (seq: number, is_partial = false) => ({ seq, is_partial }) as CheckpointView;

const requests = (steps: StepView[]) => steps.map((it) => it.request);

const outline = (steps: StepView[], summary_requests: StepView[], checkpoints: CheckpointView[]) =>
  timeline({ steps, summary_requests, checkpoints }).map((item) =>
    item.type === "reply"
      ? [...requests(item.earlier), item.step.request]
      : { for: requests(item.overflows), by: requests(item.requests), gave: item.checkpoints.map((it) => it.seq) },
  );

test("the parts of one summary, its retries and its correction are one item among the steps", () => {
  const asked = [replied(2), failed(4, "rate_limited"), replied(5)];
  expect(outline([replied(1), replied(8)], asked, [checkpoint(3, true), checkpoint(6), checkpoint(7)])).toEqual([
    [1],
    { for: [], by: [2, 4, 5], gave: [3, 6, 7] },
    [8],
  ]);
});

test("a step that overflowed belongs to the summary that followed, and other tries to their reply", () => {
  const steps = [failed(1, "rate_limited"), failed(2, "context_overflow"), replied(5)];
  expect(outline(steps, [replied(3)], [checkpoint(4)])).toEqual([{ for: [2], by: [3], gave: [4] }, [1, 5]]);
});

test("an overflow that no summary followed stands by itself, also before a correction", () => {
  expect(outline([failed(1, "context_overflow")], [], [checkpoint(2)])).toEqual([[1], { for: [], by: [], gave: [2] }]);
});

test("a request after a finished summary starts another", () => {
  expect(outline([], [replied(1), replied(3)], [checkpoint(2)])).toEqual([
    { for: [], by: [1], gave: [2] },
    { for: [], by: [3], gave: [] },
  ]);
});

test("a turn is answered once a reply asks for no call", () => {
  const answered = (...steps: StepView[]) => isAnswered({ steps, summary_requests: [], checkpoints: [] });
  expect([answered(), answered(replied(1, [{}])), answered(failed(1, "provider"))]).toEqual([false, false, false]);
  expect(answered(replied(1, [{}]), replied(2))).toBe(true);
});
