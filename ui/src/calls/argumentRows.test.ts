import { expect, test } from "vitest";
import type { Field } from "../backend/types";
import { parseFields } from "../kit/json/exactJson";
import { argumentRows, besideDiff, literal } from "./argumentRows";

const fields: Field[] = [
  {
    name: "to",
    pointer: "/to",
    value: { type: "object", value: [{ name: "zip", pointer: "/to/zip", value: { type: "number", value: "7" } }] },
  },
];

test("a fault marks its field, and a missing field appears inside its parent", () => {
  const rows = argumentRows(fields, [
    { pointer: "/a~1b", message: "required" },
    { pointer: "/to/city", message: "required" },
    { pointer: "/to/zip", message: "not a string" },
    { pointer: "", message: "about the whole" },
  ]);
  expect(rows.map((row) => [row.depth, row.name, row.value?.type, row.faults])).toEqual([
    [0, "to", "object", []],
    [1, "zip", "number", ["not a string"]],
    [1, "city", undefined, ["required"]],
    [0, "a/b", undefined, ["required"]],
  ]);
});

test("a string never reads as another type, and a number is never rounded", () => {
  expect(literal({ type: "string", value: "false" })).toBe('"false"');
  expect(literal({ type: "boolean", value: false })).toBe("false");
  expect(literal({ type: "number", value: "9007199254740993" })).toBe("9007199254740993");
});

test("text that the diff shows is left out, but a flag on it is not", () => {
  const rows = argumentRows(parseFields('{"path": "a", "old": "b", "new": "c"}') ?? []);
  expect(besideDiff(rows, (it) => it.name === "new").map((it) => [it.name, !!it.isInDiff])).toEqual([
    ["path", false],
    ["new", true],
  ]);
});
