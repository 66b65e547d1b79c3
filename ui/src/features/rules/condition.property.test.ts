import fc from "fast-check";
import { expect } from "vitest";
import { propertyTest, textOf } from "../../testing/properties";
import { toMain, toStored } from "./amount";
import { type Condition, type Operand, readCondition, TESTS, type TestName, writeCondition } from "./condition";
import { EACH, type Path, readPath, STRING, type Step, writePath } from "./path";
import { splitTitle, titleWith } from "./title";

const AWKWARD = ["a", " ", '"', "'", "\\", ")", "]", ".", "{", "}", "[*]", "args.b", " || true", "\n", "é", "\u202e"];

const key = fc.oneof(fc.constantFrom("id", "in", "item", "each", "all", "filter", "it", "args"), textOf(AWKWARD, 4));
const step: fc.Arbitrary<Step> = fc.oneof(key, key, fc.record({ type: fc.constant("named"), key, argument: key }));
const steps = fc.array(step, { maxLength: 2 });
const root = fc.constantFrom("args", "facts");

const plainPath = fc.tuple(root, key, steps).map(([root, first, rest]): Path => ({ root, steps: [first, ...rest] }));
const listPath = fc.tuple(plainPath, steps).map(([list, rest]) => ({ ...list, steps: [...list.steps, EACH, ...rest] }));

const fieldAt = (paths: fc.Arbitrary<Path>) => paths.map((path): Operand => ({ type: "field", path }));
const typed = (type: "text" | "number", values: fc.Arbitrary<string>) =>
  values.map((value): Operand => ({ type, value }));

const OPERANDS: Record<string, fc.Arbitrary<Operand | null>> = {
  nothing: fc.constant(null),
  list: fieldAt(listPath),
  days: typed("number", fc.integer({ min: 1, max: 9999 }).map(String)),
  value: fc.oneof(
    fieldAt(plainPath),
    typed("text", textOf(AWKWARD, 4).filter(Boolean)),
    typed("number", fc.oneof(fc.integer().map(String), fc.constantFrom("0.5", "-12.25", "1e6", "2.5e-3"))),
  ),
};

const condition = fc
  .constantFrom(...(Object.keys(TESTS) as TestName[]))
  .chain((test) =>
    fc.record({
      field: fc.oneof(plainPath, listPath),
      test: fc.constant(test),
      other: OPERANDS[TESTS[test].needs] ?? fc.constant(null),
      asText: fc.boolean(),
      orAbsent: fc.boolean(),
    }),
  )
  .filter((it) => writeCondition(it) !== "")
  .map(
    (it): Condition => ({
      ...it,
      asText: it.asText && it.other?.type === "field",
      orAbsent: it.orAbsent && it.field.root === "args",
    }),
  );

propertyTest(
  "a condition that the builder wrote is read back the same",
  fc.property(condition, (it) => {
    expect(readCondition(writeCondition(it))).toEqual(it);
  }),
  1000,
);

propertyTest(
  "no name or value adds an operator to a condition",
  fc.property(condition, (it) => {
    const code = writeCondition(it).replace(new RegExp(STRING, "g"), "");
    expect(code).toMatch(/^[\w .,()[\]!=<>|-]+$/);
    expect(code.split("||")).toHaveLength(it.orAbsent ? 2 : 1);
  }),
);

propertyTest(
  "a field that is added to a title is one expression, which names that field",
  fc.property(plainPath, (path) => {
    const parts = splitTitle(titleWith("Refund", path));
    expect(parts?.slice(1)).toEqual([writePath(path), ""]);
    expect(readPath(writePath(path))).toEqual(path);
  }),
);

propertyTest(
  "dollars become whole cents, and the same dollars again",
  fc.property(fc.integer({ min: 0, max: 2 ** 40 }), (cents) => {
    const unit = { argument: "args.amount", inCents: true, currency: "USD" };
    const dollars = `${Math.floor(cents / 100)}.${String(cents % 100).padStart(2, "0")}`;
    expect(toStored(dollars, unit)).toBe(String(cents));
    expect(Number(toMain(String(cents), unit))).toBe(Number(dollars));
  }),
);
