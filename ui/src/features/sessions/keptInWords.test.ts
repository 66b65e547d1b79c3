import { expect, test } from "vitest";
import { keptInWords } from "./keptInWords";

test("only what there is is named, and of many forks the first few", () => {
  const forks = ["A", "B", "C", "D", "E"].map((title) => ({ title }));
  expect(keptInWords({ audit_entries: 0, memories: 1, forks })).toEqual([
    "1 memory, which you can delete in Memory.",
    "5 forks, with any copied messages: “A”, “B”, “C”, 2 more.",
  ]);
});
