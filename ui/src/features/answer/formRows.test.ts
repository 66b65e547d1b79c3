import { expect, test } from "vitest";
import { parseFields } from "../../kit/json/exactJson";
import { formRows } from "./formRows";

test("nested values are indented, numbers stay exact, and what is absent is told from a text", () => {
  const value = parseFields(
    '{"order_id": 9007199254740993, "tags": ["Empty"], "to": {"zip": null}, "ok": false, "x": []}',
  );
  const rows = formRows({ type: "object", value: value ?? [] });
  expect(rows.map((it) => [it.depth, it.name, it.text, it.isBlank])).toEqual([
    [0, "Order id", "9007199254740993", false],
    [0, "Tags", "", false],
    [1, "1.", "Empty", false],
    [0, "To", "", false],
    [1, "Zip", "No value", true],
    [0, "Ok", "No", false],
    [0, "X", "Empty", true],
  ]);
});

test("a bare value has one row", () => {
  expect(formRows({ type: "string", value: "spam" })).toMatchObject([{ name: "Value", text: "spam" }]);
});
