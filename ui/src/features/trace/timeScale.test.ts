import { expect, test } from "vitest";
import { timeScale } from "./timeScale";

const HOURS = 5 * 3_600_000;

test("a wait of hours leaves most of the width to the work", () => {
  const { at, folds } = timeScale([
    { kind: "request", start: 0, end: 400 },
    { kind: "wait", start: 400, end: 400 + HOURS },
    { kind: "run", start: 400 + HOURS, end: 800 + HOURS },
  ]);
  expect(folds).toEqual([{ start: 400, end: 400 + HOURS }]);
  expect([0, 400, 400 + HOURS, 800 + HOURS].map(at)).toEqual([0, 0.4, 0.6, 1]);
});

test("slow work and short waits stay to scale", () => {
  const { at, folds } = timeScale([
    { kind: "run", start: 0, end: 90_000 },
    { kind: "wait", start: 0, end: 100_000 },
  ]);
  expect(folds).toEqual([]);
  expect(at(90_000)).toBe(0.9);
});

test("a turn that took no time has a place", () => {
  expect(timeScale([{ kind: "turn", start: 7, end: 7 }]).at(7)).toBe(0);
});
