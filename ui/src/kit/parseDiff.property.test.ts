import fc from "fast-check";
import { expect } from "vitest";
import { propertyTest, textOf } from "../testing/properties";
import { type DiffLine, parseDiff } from "./parseDiff";

const SIGNS = { added: "+", removed: "-", same: " " };

const line = fc.record({
  kind: fc.constantFrom("added", "removed", "same"),
  text: textOf(["-- ", "++ ", "@@ -1 +1 @@", "\\ ", " ", "a", "\r"], 3),
});
const hunk = fc.record({ skipped: fc.nat(3), lines: fc.array(line, { minLength: 1, maxLength: 5 }) });

propertyTest(
  "each line of a diff comes back with its numbers, also one that looks like a header",
  fc.property(fc.array(hunk, { maxLength: 3 }), fc.constantFrom(null, "b/notes.txt"), (hunks, path) => {
    let [diff, before, after] = [path ? `--- a/notes.txt\n+++ ${path}\n` : "", 1, 1];
    const expected: DiffLine[] = [];
    for (const { skipped, lines } of hunks) {
      [before, after] = [before + skipped, after + skipped];
      if (skipped > 0) expected.push({ kind: "gap", text: expect.stringMatching(`^${skipped} unchanged`) });
      diff += `@@ -${before},9 +${after} @@\n`;
      for (const { kind, text } of lines) {
        diff += `${SIGNS[kind]}${text}\n`;
        const numbers = {
          ...(kind !== "added" && { before: before++ }),
          ...(kind !== "removed" && { after: after++ }),
        };
        expected.push({ kind, text, ...numbers });
      }
    }
    expect(parseDiff(diff)).toMatchObject({ path, lines: expected });
  }),
);
