import fc from "fast-check";
import { expect } from "vitest";
import { propertyTest } from "../../testing/properties";
import { parseRecalled } from "./parseRecalled";

const found = fc.array(fc.record({ source: fc.string(), text: fc.string({ unit: "binary" }) }), { maxLength: 3 });
const answer = fc.record({ note: fc.option(fc.string()), passages: found, memories: found });

propertyTest(
  "a whole result is read as it was written, and one that was cut is left as text",
  fc.property(answer, fc.nat(), (written, cut) => {
    const result = JSON.stringify(written);
    expect(parseRecalled(result)).toEqual(written);
    expect(parseRecalled(result.slice(0, cut % result.length))).toBeNull();
  }),
);
