import { expect, test } from "vitest";
import { see, show, texts } from "../../testing/page";
import { isTooDeep, Markdown, withDirectionsNamed } from "./Markdown";

test("a change of direction is named, and a joined emoji is left alone", () => {
  expect(withDirectionsNamed("\u202Egnp.exe 👩\u200D🚀")).toBe("[U+202E]gnp.exe 👩\u200D🚀");
});

test("only absurd nesting is too deep", () => {
  const blocks = [`${">".repeat(3000)} words`, `${"- ".repeat(40)}words`, "> > 1. words", "-".repeat(80)];
  expect(blocks.map(isTooDeep)).toEqual([true, true, false, false]);
});

const lines = (count: number, line: (number: number) => string) =>
  Array.from({ length: count }, (_, at) => line(at + 1)).join("\n");

test("long code, tables and lists read as one, though drawn in pieces", async () => {
  const code = lines(100, (at) => `def refundable_${at}(order):\n    return max(0, order.total - ${at})`);
  const table = `| Order | State |\n|---|---|\n${lines(100, (at) => `| ${at} | **missing** |`)}`;
  const list = lines(60, (at) => `${at}. Check the address on \`invoice_${at}.pdf\`.`);
  show(<Markdown text={`\`\`\`python\n${code}\n\`\`\`\n\n${table}\n\nTo do:\n${list}`} />);
  await see("invoice_60.pdf", "li");
  await see("def", ".hljs-keyword");

  expect(texts("pre")).toEqual([code]);
  expect([texts("table").length, texts("tr").length]).toEqual([1, 101]);
  const pieces = [...document.querySelectorAll("ol")];
  const numbers = pieces.flatMap((piece) =>
    [...piece.children].map((_, at) => Number(piece.getAttribute("start") ?? 1) + at),
  );
  expect(pieces.length).toBeGreaterThan(1);
  expect(numbers).toEqual(Array.from({ length: 60 }, (_, at) => at + 1));
});
