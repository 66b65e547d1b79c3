import type { Sample } from "../../backend/types";

/** More requests at once would hit rate limits. They would also queue on a local server, which spoils the times. */
const AT_ONCE = 2;

/** Does the work for each item, in order and two at a time, until `isStopped`. */
export async function inTwos<Item>(items: Item[], isStopped: () => boolean, work: (item: Item) => Promise<void>) {
  const queue = items.values();
  async function worker() {
    for (const item of queue) if (!isStopped()) await work(item);
  }
  await Promise.all(Array.from({ length: AT_ONCE }, worker));
}

/** Groups the samples that make the same calls. The largest group comes first. */
export function bySignature<S extends Pick<Sample, "signature">>(samples: S[]) {
  const groups = new Map<string, [S, ...S[]]>();
  for (const sample of samples) {
    const group = groups.get(sample.signature);
    if (group) group.push(sample);
    else groups.set(sample.signature, [sample]);
  }
  return [...groups.values()].sort((a, b) => b.length - a.length);
}

/** Returns the median by nearest rank, as the engine does. */
export const median = (numbers: number[]) => numbers.toSorted((a, b) => a - b)[Math.ceil(numbers.length / 2) - 1] ?? 0;
