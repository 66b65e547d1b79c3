import { expect, test } from "vitest";
import { follow, moveTo } from "./cursor";

const onSecond = moveTo(1, [10, 20, 30]);

test("the open question stays open while others come and go", () => {
  expect(follow(onSecond, [20, 30, 40])).toEqual({ asked: 20, position: 0, vanished: null });
  expect(follow(onSecond, [10, 20])).toBe(onSecond);
});

test("when it goes, the next takes its place, or at the end the one before", () => {
  expect(follow(onSecond, [10, 30])).toEqual({ asked: 30, position: 1, vanished: 20 });
  expect(follow(onSecond, [10])).toEqual({ asked: 10, position: 0, vanished: 20 });
});

test("moving stops at both ends", () => {
  expect([moveTo(-1, [10, 20]).asked, moveTo(2, [10, 20]).asked]).toEqual([10, 20]);
});
