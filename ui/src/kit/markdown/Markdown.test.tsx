import { expect, test } from "vitest";
import { isTooDeep, withDirectionsNamed } from "./Markdown";

test("a change of direction is named, and a joined emoji is left alone", () => {
  expect(withDirectionsNamed("\u202Egnp.exe 👩\u200D🚀")).toBe("[U+202E]gnp.exe 👩\u200D🚀");
});

test("only absurd nesting is too deep", () => {
  const blocks = [`${">".repeat(3000)} words`, `${"- ".repeat(40)}words`, "> > 1. words", "-".repeat(80)];
  expect(blocks.map(isTooDeep)).toEqual([true, true, false, false]);
});
