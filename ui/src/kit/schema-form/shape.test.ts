import { expect, test } from "vitest";
import type { JsonValue } from "../../backend/types";
import { shapeBelow } from "./formValue";
import { shapeOf } from "./shape";

test("a map has a control for values of any name", () => {
  const map = shapeOf({ type: "object", additionalProperties: { type: "string" } });
  expect(shapeBelow(map, "ticket").kind).toBe("text");
});

test("tagged alternatives are one form, in which only the tag is required", () => {
  const method = (kind: string, field: string): JsonValue => ({
    type: "object",
    required: ["kind", field],
    properties: { kind: { const: kind }, [field]: { type: "string" } },
  });
  const shape = shapeOf({ oneOf: [method("bank", "iban"), method("card", "number")] });
  expect(shape).toMatchObject({
    properties: [
      { name: "kind", required: true },
      { name: "iban", required: false },
      { name: "number", required: false },
    ],
  });
  expect(shapeBelow(shape, "kind")).toMatchObject({ options: ['"bank"', '"card"'] });
});
