import { expect, test } from "vitest";
import { reliedOn } from "./AgentCard";

test("those who delegate or hand off to an agent are named", () => {
  const agents = [
    { name: "team_lead", delegates: ["coder"], handoffs: [] },
    { name: "desk", delegates: ["coder"], handoffs: ["coder"] },
  ];
  expect(reliedOn("coder", agents)).toBe("Team lead delegates to it. Desk delegates and hands off to it.");
  expect(reliedOn("desk", agents)).toBe("");
});
