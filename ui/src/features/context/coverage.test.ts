import { expect, test } from "vitest";
import { coverageOf } from "./coverage";

const turn = (seq: number, message: string, ...requests: number[]) => ({
  seq,
  message,
  steps_left_out: 0,
  steps: requests.map((request) => ({ request, state: { type: "replied" } })),
});

test.each([
  [5, "up to a message that is not shown yet"],
  [19, "up to the answer to “Hello”"],
  [20, "up to “Go on”"],
  [24, "up to 2 steps after “Go on”"],
])("a summary through event %i", (through, words) => {
  expect(coverageOf([turn(10, "Hello", 11), turn(20, "Go\non", 21, 23, 25)], through)).toBe(words);
});
