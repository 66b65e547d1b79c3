import fc from "fast-check";
import { expect } from "vitest";
import { propertyTest, textOf } from "../../testing/properties";
import { readNumber } from "./typedNumber";

const locale = fc.constantFrom("en-US", "de-DE", "de-CH", "fr-FR", "sv-SE");

propertyTest(
  "an amount is read as each country writes it",
  fc.property(fc.integer({ min: -1e11, max: 1e11 }), locale, (cents, country) => {
    const typed = (cents / 100).toLocaleString(country, { minimumFractionDigits: 2 });
    expect(readNumber(typed)).toEqual({ json: (cents / 100).toFixed(2) });
  }),
);

propertyTest(
  "a number is refused, or read as what was meant, and never as another",
  fc.property(fc.nat(1e7), fc.nat(4), locale, (digits, places, country) => {
    const reading = readNumber((digits / 10 ** places).toLocaleString(country, { maximumFractionDigits: 4 }));
    if ("json" in reading) expect(Number(reading.json)).toBe(digits / 10 ** places);
    else expect(reading.error).toContain("two ways");
  }),
);

propertyTest(
  "whatever is taken is a number in JSON",
  fc.property(textOf(["0", "1", "000", ".", ",", " ", "-", "+", "e", "'"], 5), (typed) => {
    const reading = readNumber(typed);
    if ("json" in reading) expect(JSON.parse(reading.json)).toBeTypeOf("number");
  }),
  2000,
);
