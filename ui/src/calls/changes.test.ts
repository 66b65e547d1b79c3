import { expect, test } from "vitest";
import { parseFields, writeExact } from "../kit/json/exactJson";
import { changes } from "./changes";

const between = (before: string, after: string) =>
  changes(parseFields(before) ?? [], parseFields(after) ?? []).map((it) => [
    it.path,
    it.before && writeExact(it.before),
    it.after && writeExact(it.after),
  ]);

test("changed, removed and added values are named, however deep", () => {
  expect(between('{"a/b": {"n": [1, 2]}, "gone": null, "same": 1}', '{"same": 1, "a/b": {"n": [1, "2", {}]}}')).toEqual(
    [
      ["a/b.n.#2", "2", '"2"'],
      ["a/b.n.#3", null, "{}"],
      ["gone", "null", null],
    ],
  );
});

test("integers that a double cannot tell apart still differ", () => {
  expect(between('{"id": 9007199254740992}', '{"id": 9007199254740993}')).toHaveLength(1);
});

test.each(['{"a": 1, "a": 2}', '{"a": 1,}', '{"a": 1} // why', '{"a": 01}', "[]", ""])("%s has no fields", (text) => {
  expect(parseFields(text)).toBeNull();
});
