import { expect, test } from "vitest";
import { parseExact, writeExact } from "../json/exactJson";
import { blankFormValue, formValueOf, shapeOfMember, writeFormValue } from "./formValue";
import { shapeOf } from "./shape";

const order = shapeOf({
  required: ["id", "parent"],
  properties: {
    id: { type: "integer" },
    rate: { type: ["number", "null"] },
    gift: { type: "boolean" },
    note: { anyOf: [{ type: "string" }, { type: "null" }], description: "For the packer." },
    size: { $ref: "#/$defs/size" },
    speed: { oneOf: [{ const: "slow" }, { const: "fast" }] },
    account: { type: "integer", enum: [2 ** 60] },
    tags: { type: "array", items: { type: "string" } },
    either: { anyOf: [{ type: "string" }, { type: "number" }] },
    parent: { $ref: "#" },
    circle: { $ref: "#/properties/circle" },
    remote: { $ref: "https://schemas.example/a.json" },
  },
  $defs: { size: { enum: ["S", 2, null], description: "Of the box." } },
});

test.each([
  ["rate", { kind: "number", nullable: true }],
  ["gift", { kind: "choice", options: ["true", "false"] }],
  ["note", { kind: "text", nullable: true, description: "For the packer." }],
  ["size", { kind: "choice", options: ['"S"', "2"], nullable: true, description: "Of the box." }],
  ["speed", { kind: "choice", options: ['"slow"', '"fast"'] }],
  ["account", { kind: "number" }],
  ["tags", { kind: "list" }],
  ["parent", { kind: "group" }],
  ["either", { kind: "json" }],
  ["circle", { kind: "json" }],
  ["remote", { kind: "json" }],
])("%s gets its control", (name, shape) => {
  expect(shapeOfMember(order, name)).toMatchObject(shape);
});

test("what is not touched comes out as it went in", () => {
  const given =
    '{"id": 9007199254740993, "rate": 1.049, "note": "a\\r\\nb", "size": null, "gift": "yes", "tags": ["x"], ' +
    '"__proto__": {"2": 1.0, "1": []}, "parent": {"id": -0.0}}';
  const { json } = writeFormValue(formValueOf(order, parseExact(given) ?? { type: "null" }));
  expect(writeExact(parseExact(json ?? "") ?? { type: "null" })).toBe(given);
});

test("a blank form of a schema that holds itself ends, and names what is missing", () => {
  expect(writeFormValue(blankFormValue(order))).toEqual({
    json: null,
    faults: [{ pointer: "/id", message: "Enter a number." }],
  });
});

test("JSON typed for one value cannot add another", () => {
  const formValue = { kind: "json", text: '1, "amount": 5000' } as const;
  expect(writeFormValue({ kind: "group", members: [{ name: "either", formValue }] }).json).toBeNull();
});
