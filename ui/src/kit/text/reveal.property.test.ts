import fc from "fast-check";
import { expect } from "vitest";
import { propertyTest, textOf } from "../../testing/properties";
import { reveal } from "./reveal";

const SEEN = ["a", " ", "世", "🙂", "U+"];
const UNSEEN = ["\u200b", "\u202e", "\u00a0", "\n", "\u{e0041}", "\ud800"];

const character = (name: string) => String.fromCodePoint(Number.parseInt(name.slice(2), 16));

propertyTest(
  "the pieces spell the text, and name all of it that cannot be seen",
  fc.property(textOf([...SEEN, ...UNSEEN]), (text) => {
    const pieces = reveal(text);
    const spelled = pieces.map((it) => (it.hidden ? it.text.split(" ").map(character).join("") : it.text));
    const shown = pieces.filter((it) => !it.hidden).map((it) => it.text);
    expect(spelled.join("")).toBe(text);
    expect(shown.join("")).toBe([...text].filter((it) => !UNSEEN.includes(it)).join(""));
  }),
);
