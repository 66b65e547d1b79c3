import fc from "fast-check";
import { expect } from "vitest";
import { propertyTest, textOf } from "../../testing/properties";
import { rowsOf, schemaOf } from "./fieldRows";

const row = fc.record({
  name: fc.constantFrom("a", "b c", "type", "required", "constructor", "é"),
  type: fc.constantFrom("string", "number", "integer", "boolean", "array"),
  required: fc.boolean(),
  description: textOf(["a", '"', "\n"], 3),
  choices: fc.constantFrom("", "x", "x, y"),
});

propertyTest(
  "a table of fields comes back from its schema",
  fc.property(fc.uniqueArray(row, { selector: (it) => it.name }), (rows) => {
    expect(rowsOf(schemaOf(rows))).toEqual(
      rows.map((it) => ({ ...it, choices: it.type === "string" ? it.choices : "" })),
    );
  }),
);
