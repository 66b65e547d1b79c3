import { expect, test } from "vitest";
import { reveal, revealInline } from "./reveal";

test.each([
  ["a direction override", "44\u202E17", "44[U+202E]17"],
  ["a zero-width space", "\u200Bid", "[U+200B]id"],
  ["a space that is not one", "a\u00A0b c", "a[U+00A0]b c"],
  ["a Hangul filler", "a\u3164", "a[U+3164]"],
  ["smuggled tag characters", "ok\u{E0041}\u{E0042}", "ok[U+E0041 U+E0042]"],
  ["half a surrogate pair", "\uD83D", "[U+D83D]"],
  ["nothing in ordinary writing", "Zoë שלום 東京 🙂", "Zoë שלום 東京 🙂"],
])("names %s", (_, text, shown) => {
  expect(revealInline(text)).toBe(shown);
});

test("allowed layout stays as it is", () => {
  expect(reveal("a\nb", "\n")).toEqual([{ at: 0, text: "a\nb", hidden: false }]);
});
