import { expect, test } from "vitest";
import { bySignature, inTwos } from "./sampling";

test("two run at once, and none starts after a stop", async () => {
  const started: number[] = [];
  let [running, most] = [0, 0];
  await inTwos(
    [1, 2, 3, 4, 5, 6],
    () => started.length === 5,
    async (item) => {
      started.push(item);
      most = Math.max(most, ++running);
      await Promise.resolve();
      running--;
    },
  );
  expect({ started, most, running }).toEqual({ started: [1, 2, 3, 4, 5], most: 2, running: 0 });
});

test("samples are grouped by their calls, the most frequent first", () => {
  const groups = bySignature(["a", "", "b", "", "b", ""].map((signature) => ({ signature })));
  expect(groups.map((group) => [group[0].signature, group.length])).toEqual([
    ["", 3],
    ["b", 2],
    ["a", 1],
  ]);
});
