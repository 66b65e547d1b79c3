import type { Sample } from "../../backend/types";

/** More would meet rate limits, and would queue on a local server and so spoil the times. */
const AT_ONCE = 2;

/** Does the work for each item, in order and two at a time, until `isStopped`. */
export async function inTwos<Item>(items: Item[], isStopped: () => boolean, work: (item: Item) => Promise<void>) {
  const queue = items.values();
  async function worker() {
    for (const item of queue) if (!isStopped()) await work(item);
  }
  await Promise.all(Array.from({ length: AT_ONCE }, worker));
}

/** Samples that make the same calls, the most frequent first. */
export function bySignature<S extends Pick<Sample, "signature">>(samples: S[]) {
  const groups = new Map<string, [S, ...S[]]>();
  for (const sample of samples) {
    const group = groups.get(sample.signature);
    if (group) group.push(sample);
    else groups.set(sample.signature, [sample]);
  }
  return [...groups.values()].sort((a, b) => b.length - a.length);
}

/** By nearest rank, as the engine takes it. */
export const median = (numbers: number[]) => numbers.toSorted((a, b) => a - b)[Math.ceil(numbers.length / 2) - 1] ?? 0;
