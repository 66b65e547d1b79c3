import { expect, test } from "vitest";
import { splitBlanks } from "./whitespace";

test("tabs and trailing spaces are marked, and the text stays whole", () => {
  expect(splitBlanks("\t\t a b  \r").map(({ text, blank }) => [text, blank])).toEqual([
    ["\t\t", "tabs"],
    [" a b", undefined],
    ["  ", "spaces"],
    ["\r", undefined],
  ]);
});
