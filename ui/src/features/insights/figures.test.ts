import { expect, test } from "vitest";
import { dayBounds } from "./figures";

test("days run from one local midnight to the next, and end with today", () => {
  expect(dayBounds(2, new Date(2026, 2, 1, 15, 30))).toEqual(
    [new Date(2026, 1, 28), new Date(2026, 2, 1), new Date(2026, 2, 2)].map(Number),
  );
});
