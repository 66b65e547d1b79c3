import { expect, test } from "vitest";
import { ALL_SPANS, filterSpans, type SpanFilter } from "./spanFilter";

const SPANS: Parameters<typeof filterSpans>[0] = [
  { id: "turn", parent: null, kind: "turn", tool: null, outcome: null },
  { id: "request", parent: "turn", kind: "request", tool: null, outcome: null },
  { id: "ask", parent: "turn", kind: "call", tool: "ask_clerk", outcome: "executed" },
  { id: "clerk", parent: "ask", kind: "delegate", tool: "ask_clerk", outcome: "executed" },
  { id: "inner request", parent: "clerk", kind: "request", tool: null, outcome: null },
  { id: "refund", parent: "clerk", kind: "call", tool: "refund", outcome: "validation_failed" },
];

const ids = (filter: Partial<SpanFilter>) => filterSpans(SPANS, { ...ALL_SPANS, ...filter }).map((it) => it.id);

test("a delegate's failed call is shown under what led to it", () => {
  expect(ids({ outcome: "validation_failed" })).toEqual(["turn", "ask", "clerk", "refund"]);
});

test("a call keeps its delegate's requests, and not its other calls", () => {
  expect(ids({ tool: "ask_clerk" })).toEqual(["turn", "ask", "clerk", "inner request"]);
});

test("both parts of a filter must hold, and none lets all through", () => {
  expect(ids({ tool: "refund", outcome: "executed" })).toEqual([]);
  expect(ids({})).toHaveLength(SPANS.length);
});
