import fc from "fast-check";
import { expect } from "vitest";
import { propertyTest, textOf } from "../../testing/properties";
import { indented, parseExact, writeExact } from "./exactJson";

function rewritten(text: string) {
  const value = parseExact(text);
  return value && writeExact(value);
}

function strictly(text: string) {
  try {
    return { value: JSON.parse(text) };
  } catch {
    return null;
  }
}

propertyTest(
  "any JSON means the same after it is indented, read and written",
  fc.property(fc.json({ maxDepth: 3, stringUnit: "binary" }), (text) => {
    expect(strictly(rewritten(indented(text)) ?? "")).toEqual(strictly(text));
  }),
);

propertyTest(
  "a number keeps each digit, and keys keep their order",
  fc.property(fc.bigInt(), fc.constantFrom("", ".10", "e400", ".0E-7"), (whole, rest) => {
    const text = `{"2": ${whole}${rest}, "1": null}`;
    expect(rewritten(text)).toBe(text);
  }),
);

propertyTest(
  "only what JSON.parse takes is taken",
  fc.property(
    textOf(["[", "]", "{", "}", ",", '"a"', '"\t"', ":", "0", "1", "-", ".", " ", "\u00a0", "//", "null"], 4),
    (text) => {
      expect(parseExact(text) !== null).toBe(strictly(text) !== null);
    },
  ),
  3000,
);
