import { expect, test } from "vitest";
import type { Spend } from "../../backend/types";
import { cost, sessionSpend } from "./format";

const usage = { cached_tokens: 0, cache_write_tokens: 0, reasoning_tokens: 0, reported_usd: null };
const spend = (tokens: number, rest: Omit<Spend, "usage">) =>
  sessionSpend({ usage: { ...usage, input_tokens: tokens, output_tokens: 0 }, ...rest });

test("only a free reply costs zero", () => {
  expect([null, 0, 0.00001, 0.0042, 12].map(cost)).toEqual([
    "cost unknown",
    "$0.00",
    "under $0.0001",
    "$0.0042",
    "$12.00",
  ]);
});

test("a session's total says what is missing from it", () => {
  expect(spend(0, { usd: 0, replies: 0, unpriced: 0 })).toBeNull();
  expect(spend(0, { usd: 0, replies: 1, unpriced: 1 })).toBe("tokens unknown · cost unknown");
  expect(spend(1200, { usd: 0.5, replies: 3, unpriced: 2 })).toBe("1,200 tokens · $0.5000 + 2 replies of unknown cost");
});
