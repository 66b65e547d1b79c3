import { expect, test } from "vitest";
import { blocks } from "./blocks";

test.each([
  ["paragraphs part", ["One\ntwo\n\n", "# Three\n\n", "Four"]],
  ["code keeps its blank lines", ["````\na\n\n```\n\nb\n````\n\n", "After"]],
  ["code that is still open stays whole", ["Before\n\n", "~~~py\na\n\nb"]],
  ["a loose list stays whole", ["1. a\n\n   more\n\n2. b\n\n", "After"]],
  ["a definition keeps all together", ["See [it][1].\n\nMore.\n\n[1]: there"]],
])("%s", (_, parts) => {
  expect(blocks(parts.join("")).map((block) => block.text)).toEqual(parts);
});
