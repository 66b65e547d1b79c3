import { expect, test } from "vitest";
import { EVERYTHING, filterOf, isFiltered } from "./search";

test("empty controls let all through", () => {
  expect(isFiltered(filterOf({ ...EVERYTHING, text: "  " }))).toBe(false);
});

test("the last day is included, up to its local midnight", () => {
  expect(filterOf({ ...EVERYTHING, firstDay: "2026-12-31", lastDay: "2026-12-31" })).toMatchObject({
    from: new Date(2026, 11, 31).getTime(),
    until: new Date(2027, 0, 1).getTime(),
  });
});
