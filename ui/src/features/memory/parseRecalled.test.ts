import { expect, test } from "vitest";
import { parseRecalled } from "./parseRecalled";

test("a result is read with or without its note", () => {
  const lists = { passages: [{ source: "terms.pdf, page 2", text: "Thirty days." }], memories: [] };
  expect(parseRecalled(JSON.stringify(lists))).toEqual({ ...lists, note: null });
  expect(parseRecalled(JSON.stringify({ note: "By words.", ...lists }))?.note).toBe("By words.");
});

test.each(["Remembered.", "null", '{"passages":[{"sou', '{"passages":[null],"memories":[]}', '{"passages":[]}'])(
  "%s is left as text",
  (result) => expect(parseRecalled(result)).toBeNull(),
);
