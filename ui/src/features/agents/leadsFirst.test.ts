import { expect, test } from "vitest";
import { leadsFirst } from "./leadsFirst";

test("a lead comes before its team, and a circle is listed once", () => {
  const delegates = { a: ["b"], b: ["a"], coder: [], desk: [], lead: ["tester", "coder"], tester: [] };
  const agents = Object.entries(delegates).map(([name, delegates]) => ({ name, delegates }));
  expect(leadsFirst(agents).map((it) => it.name)).toEqual(["desk", "lead", "tester", "coder", "a", "b"]);
});
