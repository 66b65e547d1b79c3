import { expect, test } from "vitest";
import type { Warrant } from "../../backend/types";
import { ranSince } from "./ForkButton";

const turn = (number: number, ...warrants: (Warrant | null)[]) => ({
  number,
  steps: [{ calls: warrants.map((warrant) => ({ warrant, delegate: null })) }],
});

test("a call counts if the gate let it through, by a person or a rule, from the edited message on", () => {
  const turns = [
    turn(1, { type: "approval" }),
    turn(2, { type: "free" }, null, { type: "rule", rule: "amount > 50" }),
    turn(3, { type: "approval" }),
  ];
  expect(ranSince(turns, 2).map((call) => call.warrant?.type)).toEqual(["rule", "approval"]);
});
