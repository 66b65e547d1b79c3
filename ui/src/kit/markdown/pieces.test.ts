import { expect, test } from "vitest";
import { codePieces, fencedCode, listPieces, tablePieces } from "./pieces";

const texts = (pieces: { text: string }[] | null) => pieces?.map((it) => it.text) ?? [];

test.each([
  ["code", codePieces, "def one():\n    return 1\n\n".repeat(100), /^def/],
  ["a list", listPieces, "- An item\n  that goes on\n".repeat(100), /^- An/],
])("%s is cut between its parts, loses nothing, and keeps its pieces as it grows", (_, cut, text, start) => {
  const pieces = texts(cut(text));
  expect(pieces.length).toBeGreaterThan(2);
  expect(pieces.join("")).toBe(text);
  for (const piece of pieces) expect(piece).toMatch(start);
  expect(texts(cut(text + text)).slice(0, pieces.length - 1)).toEqual(pieces.slice(0, -1));
});

test.each(["1. An item\n".repeat(200), `\`\`\`\n${"- removed\n".repeat(200)}\`\`\`\nAfter`])("%#: no cut", (text) => {
  expect(texts(listPieces(text))).toEqual([text]);
});

test("each piece of a table has its head, and each row is in one piece", () => {
  const [head, rows] = ["| a | b |\n|---|--:|\n", "| 1 | 2 |\n".repeat(200)];
  const pieces = texts(tablePieces(head + rows));
  expect(pieces.length).toBeGreaterThan(2);
  expect(pieces.map((it) => it.slice(0, head.length))).toEqual(pieces.map(() => head));
  expect(pieces.map((it) => it.slice(head.length)).join("")).toBe(rows);
});

test.each(["| a |\n|---|\n| 1 |\n# After", "| a | b |\n|---|\n| 1 |", "| a |\n| b |\n"])(
  "%j is no table alone",
  (text) => {
    expect(tablePieces(text)).toBeNull();
  },
);

test.each([
  ["```py x\na\n\nb\n```\n\n", { language: "py", source: "a\n\nb" }],
  ["````\n```\nstill open", { language: undefined, source: "```\nstill open" }],
  ["```\na\n```\nAfter", null],
  ["```a``` b\nc", null],
])("the code of %j", (block, code) => {
  expect(fencedCode(block)).toEqual(code);
});
