import fc from "fast-check";
import { expect } from "vitest";
import { propertyTest, textOf } from "../../testing/properties";
import { OPERATORS, type RuleField, readRule, writeRule } from "./rule";

const VALUES = {
  number: fc.oneof(fc.integer().map(String), fc.constantFrom("0.5", "-12.25", "1e6", "2.5e-3")),
  text: textOf(["a", " ", '"', "'", "\\", ")", "args.b", "\t", "é"], 4).filter(Boolean),
  flag: fc.constant(""),
};

const built = fc.constantFrom("number", "text", "flag").chain((type) =>
  fc.record({
    type: fc.constant(type),
    field: fc.constantFrom("amount", "in", "first name", 'a"b', "a\\", "é"),
    operator: fc.constantFrom(...Object.keys(OPERATORS[type])),
    value: VALUES[type],
  }),
);

propertyTest(
  "a rule that the builder wrote is read back, and names no argument but its own",
  fc.property(built, ({ type, ...rule }) => {
    const fields: RuleField[] = [
      { name: "other", type },
      { name: rule.field, type },
    ];
    const written = writeRule(rule, type);
    const cel = "cel" in written ? written.cel : written.error;
    expect(readRule(cel, fields)).toEqual(rule);
  }),
);
