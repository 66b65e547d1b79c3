import { expect, test } from "vitest";
import { expectation } from "./expectation";

const schema = {
  required: ["amount"],
  properties: {
    amount: { type: "number", exclusiveMinimum: 0 },
    note: { type: ["string", "null"] },
    lines: { type: "array", items: { $ref: "#/$defs/line" } },
  },
  $defs: { line: { required: ["size"], properties: { size: { enum: ["S", "M"] } } } },
};

test.each([
  ["/amount", "number > 0, required"],
  ["/note", "string or null"],
  ["/lines/3/size", '"S" or "M", required'],
  ["/constructor", ""],
])("%s should be: %s", (pointer, words) => {
  expect(expectation(schema, pointer)).toBe(words);
});
