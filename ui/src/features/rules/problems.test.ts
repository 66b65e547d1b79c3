import { expect, test } from "vitest";
import { aToolEntry } from "../../testing/config";
import { firstProblem, withoutKey } from "./problems";

test("an empty sentence is named by its rule", () => {
  const checks = [{ says: " ", holds: "true", otherwise: null }];
  expect(firstProblem(aToolEntry({ checks }))).toBe("Check 1 needs a sentence.");
});

test.each([
  ["tools.refund.checks: for “Odd.”, it ends too soon", "For “Odd.”, it ends too soon"],
  ["Nothing was changed. tools.refund.title: it is empty.", "Nothing was changed. It is empty."],
  ["refund has no fact: order", "refund has no fact: order"],
])("the error “%s” is shown as “%s”", (message, shown) => {
  expect(withoutKey({ message }).message).toBe(shown);
});
