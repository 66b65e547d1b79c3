import { expect, test } from "vitest";
import { button, click, see, show, texts } from "../../testing/page";
import { Answer } from "./Answer";

test("a long list is a table in pages, and is copied whole", async () => {
  const rows = Array.from({ length: 2000 }, (_, at) => [String(at + 1), "<b>Leeds</b>"]);
  const columns = ["id", "to.city"];
  const csv = [columns, ...rows].join("\n");
  show(<Answer answer={{ json: "[]", csv, value: { type: "array", value: [] }, table: { columns, rows } }} />);
  await see("2,000 rows", ".answer");
  expect(texts(".answer th")).toEqual(columns);

  await click("Next rows");
  expect(texts("tbody tr:first-child td")).toEqual(["51", "<b>Leeds</b>"]);
  expect(texts("tbody tr")).toHaveLength(50);
  await click("Copy CSV");
  await button("Copied");
  expect(await navigator.clipboard.readText()).toBe(csv);
});
