import { expect, test } from "vitest";
import { offeredTools, toggleServer, toggleTool } from "./toolChoice";

const [read, write] = [
  { name: "files__read", tokens: 5 },
  { name: "files__write", tokens: 7 },
];
const files = { name: "files", tools: [read, write] };

test("taking one tool from a whole server leaves the others", () => {
  expect(toggleTool(["refund", "files"], "files__write", files)).toEqual(["refund", "files__read"]);
});

test("a whole server takes the place of its single tools", () => {
  expect(toggleServer(["files__read", "refund"], files)).toEqual(["refund", "files"]);
});

test("a tool that is listed twice counts once", () => {
  expect(offeredTools(["files", "files__read"], { tools: [], servers: [files] })).toEqual([read, write]);
});
