import { expect, test } from "vitest";
import type { Spend } from "../../backend/types";
import { percent, spent } from "./rates";

test("a rate is never rounded to all or none", () => {
  const rates = [percent(999, 1000), percent(1, 1000), percent(2, 2), percent(0, 2), percent(0, 0)];
  expect(rates).toEqual(["99%", "1%", "100%", "0%", null]);
});

test("a cost says when replies are missing from it", () => {
  const of = (replies: number, unpriced: number) => spent({ usd: 2, replies, unpriced } as Spend);
  expect([of(0, 0), of(2, 0), of(2, 1), of(2, 2)]).toEqual([null, "$2.00", "$2.00+", "Unknown"]);
});
