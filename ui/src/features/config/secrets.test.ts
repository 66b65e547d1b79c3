import { expect, test } from "vitest";
import { secretsFor } from "./secrets";

test("only entered secrets that the draft still names are sent", () => {
  const draft = { bearer: { secret: "A" }, headers: { x: { secret: "KEPT" }, y: "GONE" } };
  expect(secretsFor(draft, { A: "1", KEPT: "", GONE: "2" })).toEqual({ A: "1" });
});
