import { expect, test } from "vitest";
import { rowsOf, schemaOf } from "./fieldRows";

const withField = (field: unknown, more = {}) => JSON.stringify({ type: "object", properties: { a: field }, ...more });

test("a simple schema goes through the table unchanged", () => {
  const text = withField({ enum: ["s", "l"], description: "Size", type: "string" }, { required: ["a"] });
  const rows = rowsOf(text);
  expect(rows).toEqual([{ name: "a", type: "string", required: true, description: "Size", choices: "s, l" }]);
  expect(JSON.parse(schemaOf(rows ?? []))).toEqual(JSON.parse(text));
});

test.each([
  withField({ type: "number", minimum: 0 }),
  withField({ type: "number", enum: [1, 2] }),
  withField({ type: "string", enum: ["a, b"] }),
  withField({ type: ["string"] }),
  withField({ type: "array", items: { type: "number" } }),
  withField({ type: "object" }),
  withField(true),
  withField({ type: "string" }, { additionalProperties: true }),
  withField({ type: "string" }, { required: ["b"] }),
  "{",
])("%s is too rich for the table", (text) => {
  expect(rowsOf(text)).toBeNull();
});
