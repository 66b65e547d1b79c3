import { expect, test } from "vitest";
import { argumentRows } from "./argumentRows";
import { besideDiff } from "./besideDiff";
import { parseFields } from "./exactJson";

test("text that the diff shows is left out, but a flag on it is not", () => {
  const rows = argumentRows(parseFields('{"path": "a", "old": "b", "new": "c"}') ?? []);
  expect(besideDiff(rows, (it) => it.name === "new").map((it) => [it.name, !!it.isInDiff])).toEqual([
    ["path", false],
    ["new", true],
  ]);
});
