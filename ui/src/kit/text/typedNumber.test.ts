import { expect, test } from "vitest";
import { readNumber } from "./typedNumber";

test.each([
  ["49.99", "49.99"],
  ["49,99", "49.99"],
  ["1,049.90", "1049.90"],
  ["1.049,90", "1049.90"],
  ["1\u202f049,90", "1049.90"],
  ["1'049", "1049"],
  ["1,000,000", "1000000"],
  ["0,049", "0.049"],
  ["1.0490", "1.0490"],
  [" −.5 ", "-0.5"],
  ["007", "7"],
  ["1e-7", "1e-7"],
  ["9007199254740993", "9007199254740993"],
])("%s is read as %s", (typed, json) => {
  expect(readNumber(typed)).toEqual({ json });
});

test.each([
  ["1,049", "two ways. Write 1049 or 1.0490"],
  ["1.000", "two ways. Write 1000 or 1."],
  ["-1.049", "two ways. Write -1049 or -1.0490"],
  ["1,04,9", "not a number"],
  ["1,049,90", "not a number"],
  ["49 99", "not a number"],
  ["49,99 €", "not a number"],
  ["0x10", "not a number"],
  ["-", "not a number"],
  ["18446744073709551616", "too many digits"],
  ["0.12345678901234567890", "too many digits"],
  ["1e999", "too many digits"],
])("%s is refused by name", (typed, why) => {
  expect(readNumber(typed)).toEqual({ error: expect.stringMatching(`^“${typed}”.*${why}`) });
});
