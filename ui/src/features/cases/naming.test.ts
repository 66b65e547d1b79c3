import { expect, test } from "vitest";
import { caseName, testCommand } from "./naming";

test("a title becomes a name that a file can have", () => {
  expect(caseName("../Refund $49.99 for Zoë?")).toBe("refund-49-99-for-zoë");
});

test("the command holds the suite, with its words quoted", () => {
  const suite = { paths: ["/cases/it's $late.toml"], models: [{ provider: "local", model: "a/b" }], repeats: 3 };
  expect(testCommand(suite)).toBe(
    `countersign test '/cases/it'\\''s $late.toml' --model local/a/b --repeat 3 --junit report.xml`,
  );
});
