import { expect, test } from "vitest";
import { locate } from "./locate";

test("the occurrence that was quoted is found, not the same digits inside another number", () => {
  const quote = { before: "… but order ", matched: "447", after: ", please…" };
  expect(locate("Not 4471 but order 447, please. Thanks.", quote)?.before).toBe("Not 4471 but order ");
});

test("a quote of JSON is found in the JSON itself", () => {
  const quote = { before: "… price: 20, total: ", matched: "20", after: ", note…" };
  expect(locate('{"price":20,"total":20,"note":""}', quote)?.before).toBe('{"price":20,"total":');
});

test("nothing is marked where the value is written with escapes", () => {
  expect(locate('"caf\\u00e9-1"', { before: "", matched: "café-1", after: "" })).toBeNull();
});
