import fc from "fast-check";
import { test } from "vitest";

/** Defines a test over generated values. The seed is fixed, so each run tries the same ones. */
export const propertyTest = <Values>(name: string, property: fc.IProperty<Values>, numRuns = 300) =>
  test(name, () => fc.assert(property, { seed: 1, numRuns }), 60_000);

/** Generates texts from the pieces that matter to a parser. */
export const textOf = (pieces: string[], maxLength = 8) =>
  fc.string({ unit: fc.constantFrom(...pieces), maxLength, size: "max" });
