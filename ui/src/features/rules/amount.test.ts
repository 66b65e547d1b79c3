import { expect, test } from "vitest";
import { hasCents, unitOf, withCurrency, writeAmount } from "./amount";

test("cents are divided by 100 only in a currency that is the same for every call", () => {
  const fixed = writeAmount("args.amount", true, "USD");
  expect(fixed).toEqual({ value: "args.amount / 100", currency: "USD" });
  const varying = withCurrency(fixed, "args.currency");
  expect(varying).toEqual({ value: "args.amount", currency: "args.currency", in_minor_units: true });
  expect(unitOf(varying)).toEqual({
    argument: "args.amount",
    inCents: true,
    currency: null,
    currencyOfCall: "args.currency",
  });
  expect(withCurrency(varying, "USD")).toEqual(fixed);
});

test("yen have no cents", () => {
  expect(["usd", "jpy", "not a code"].map(hasCents)).toEqual([true, false, true]);
});
