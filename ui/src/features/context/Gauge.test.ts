import { expect, test } from "vitest";
import { fullness } from "./Gauge";

test("a little is not nothing, and too much is not cut to 100", () => {
  const of = (used: number) => fullness({ context_window: 200_000, summarizes_at: 160_000, used });
  expect([0, 12, 160_000, 250_000].map((used) => of(used)?.used)).toEqual([0, 1, 80, 125]);
  expect([of(160_000), of(160_001)]).toEqual([
    { used: 80, threshold: 80, isOver: false },
    { used: 80, threshold: 80, isOver: true },
  ]);
});

test("an unknown window has no percentage", () => {
  expect(fullness({ context_window: null, summarizes_at: null, used: 900 })).toBeNull();
});
