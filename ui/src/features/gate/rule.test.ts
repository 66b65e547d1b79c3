import { expect, test } from "vitest";
import { readRule, ruleFields, writeRule } from "./rule";

const fields = ruleFields({
  type: "object",
  properties: { amount: { type: "number" }, "send to": { type: "string" }, rush: { type: "boolean" } },
});

test.each([
  [{ field: "amount", operator: ">=", value: "-20.5" }, "number", "args.amount >= -20.5"],
  [
    { field: "send to", operator: "!endsWith", value: '@a") || ("' },
    "text",
    '!args["send to"].endsWith("@a\\") || (\\"")',
  ],
  [{ field: "rush", operator: "== true", value: "" }, "flag", "args.rush == true"],
] as const)("%o is written, and read back", (rule, type, cel) => {
  expect(writeRule(rule, type)).toEqual({ cel });
  expect(readRule(cel, fields)).toEqual(rule);
});

test("a number that can be read in two ways is refused", () => {
  expect(writeRule({ field: "amount", operator: ">", value: "1,000" }, "number")).toHaveProperty("error");
});

test.each(["args.rush || args.amount > 5", "args.other > 5"])("%s is left as CEL", (cel) => {
  expect(readRule(cel, fields)).toBeNull();
});
