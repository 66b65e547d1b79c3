import { expect, test } from "vitest";
import { parseDiff } from "./parseDiff";

test("lines are numbered on both sides, across hunks", () => {
  const { path, lines, added, removed } = parseDiff(
    "--- /a b.txt\t(1f)\n+++ /a b.txt\n@@ -1,2 +1,3 @@\n one\n-two\n+2\n+2.5\n@@ -9 +10 @@\n-nine\n\\ No newline at end of file\n",
  );
  expect([path, added, removed]).toEqual(["/a b.txt", 2, 2]);
  expect(lines).toEqual([
    { kind: "same", text: "one", before: 1, after: 1 },
    { kind: "removed", text: "two", before: 2 },
    { kind: "added", text: "2", after: 2 },
    { kind: "added", text: "2.5", after: 3 },
    { kind: "gap", text: "6 unchanged lines" },
    { kind: "removed", text: "nine", before: 9 },
    { kind: "note", text: "No newline at end of file" },
  ]);
});

test("content that looks like a header or a hunk stays content", () => {
  const { path, lines } = parseDiff("@@ -1 +1,2 @@\n--- a\n+++ b\n+@@ -5 +5 @@\r\n");
  expect(path).toBeNull();
  expect(lines.map((it) => it.text)).toEqual(["-- a", "++ b", "@@ -5 +5 @@\r"]);
});

test("a header alone has no lines", () => {
  expect(parseDiff("--- a\n+++ a\n").lines).toEqual([]);
});
