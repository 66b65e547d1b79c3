import fc from "fast-check";
import { expect } from "vitest";
import type { JsonValue } from "../../backend/types";
import { propertyTest } from "../../testing/properties";
import { parseExact } from "../json/exactJson";
import { formValueOf, writeFormValue } from "./formValue";
import { shapeOf } from "./shape";

const { schema, value } = fc.letrec<{ schema: JsonValue; value: JsonValue }>((inner) => ({
  schema: fc.oneof(
    { maxDepth: 2 },
    fc.constantFrom<JsonValue>({}, { type: "string" }, { type: ["number", "null"] }, { enum: ["a", 1.125] }),
    inner("schema").map((items) => ({ type: "array", items })),
    inner("schema").map((a) => ({ type: "object", properties: { a } })),
  ),
  value: fc.oneof(
    { maxDepth: 2 },
    fc.constantFrom<JsonValue>(null, true, "a", "", "1", 1.125, 0),
    fc.array(inner("value"), { maxLength: 2 }),
    fc.dictionary(fc.constantFrom("a", "b"), inner("value")),
  ),
}));

propertyTest(
  "a form that nobody has touched gives the value that it was filled with, whatever its schema",
  fc.property(schema, value, (schema, value) => {
    const read = parseExact(JSON.stringify(value));
    const written = read && writeFormValue(formValueOf(shapeOf(schema), read)).json;
    expect(JSON.parse(written ?? "")).toEqual(value);
  }),
);
